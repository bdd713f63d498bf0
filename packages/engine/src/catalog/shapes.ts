import {
  bayesClassifier,
  type Estimator,
  histogram,
  mixture,
  nearestNeighbors,
  parzen,
  type Sample,
} from "@densitas/core";
import type { Settings } from "@densitas/schemas";
import type { ModelEntry } from "./catalog.ts";

function uses(density: (settings: Settings) => Estimator): Pick<ModelEntry, "density" | "classifier"> {
  return { density, classifier: (settings) => bayesClassifier(density(settings)) };
}

function mixtureCandidates({ columns, upper, variables }: Sample): Settings[] {
  if (upper || variables?.some(({ categories }) => categories)) return [];
  const positive = columns.length === 1 && columns[0].every((value) => value > 0);
  return positive ? [{ model: "mixture" }, { model: "mixture", scale: "log" }] : [{ model: "mixture" }];
}

/** The models that take their shape from the sample. Only mixtures take part in the default ranking. */
export const shapeEntries: readonly ModelEntry[] = [
  {
    name: "mixture",
    description: "a sum of normals, for several modes or clusters",
    options: ["components", "scale"],
    ...uses(({ components, scale, seed }) => mixture({ components, scale, seed })),
    candidates: mixtureCandidates,
  },
  {
    name: "histogram",
    description: "the share of the rows in each bin",
    options: ["bins", "range"],
    ...uses(({ bins, range }) => histogram({ bins, range })),
  },
  {
    name: "knn",
    description: "from the distance to the k nearest rows; as a classifier, their vote",
    options: ["k", "standardize"],
    ...uses(({ k, standardize }) => nearestNeighbors({ k, standardize })),
  },
  {
    name: "parzen",
    description: "a kernel at every row; without options it transforms and adapts to the data",
    options: ["kernel", "bandwidth"],
    ...uses(({ kernel, bandwidth }) => parzen({ kernel, bandwidth })),
  },
];
