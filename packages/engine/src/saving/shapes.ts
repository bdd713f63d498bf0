import type { Sample } from "@densitas/core";
import {
  gaussianMixture,
  histogramDensity,
  mixtureOf,
  neighborsDensity,
  neighborVote,
  sharedBins,
  toSample,
  transformed,
} from "@densitas/core/internal";
import {
  type SavedNeighborVote,
  savedHistogramSchema,
  savedMixtureOfSchema,
  savedMixtureSchema,
  savedNeighborsSchema,
  savedNeighborVoteSchema,
  savedSharedBinsSchema,
  savedTransformedSchema,
} from "@densitas/schemas";
import { type Loader, loader } from "./loader.ts";

function heldRows({ columns, weights }: Pick<SavedNeighborVote, "columns" | "weights">): Sample {
  const sample = toSample({ columns: columns.map((cells) => Float64Array.from(cells, (cell) => cell ?? Number.NaN)) });
  return { ...sample, weights: weights && new Float64Array(weights) };
}

/** The loaders of mixtures, histograms and nearest neighbours. */
export function shapeLoaders(): Loader[] {
  return [
    loader("mixture", savedMixtureSchema, ({ params, ignored }) => gaussianMixture(params, ignored)),
    loader("mixture-of", savedMixtureOfSchema, ({ components, weights }, nested) =>
      mixtureOf(components.map(nested.density), weights),
    ),
    loader("transformed", savedTransformedSchema, ({ base, transform }, nested) =>
      transformed(nested.density(base), transform),
    ),
    loader("histogram", savedHistogramSchema, ({ params }) => histogramDensity(params)),
    loader("shared-bins", savedSharedBinsSchema, sharedBins),
    loader("knn", savedNeighborsSchema, (saved) => neighborsDensity({ ...saved, sample: heldRows(saved) })),
    loader("neighbor-vote", savedNeighborVoteSchema, (saved) =>
      neighborVote({ ...saved, sample: heldRows(saved), codes: new Float64Array(saved.codes) }),
    ),
  ];
}
