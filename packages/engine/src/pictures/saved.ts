import type { Density, Sample } from "@densitas/core";
import { tallyOf, toSample, variablesOf } from "@densitas/core/internal";
import type { SavedNeighbors } from "@densitas/schemas";
import { heldRows } from "../saving/built-in.ts";
import { valueAxis } from "./axes.ts";
import { contourChart } from "./contours.ts";
import { categoryChart, densityChart } from "./density.ts";
import { type Drawing, type Gallery, gallery } from "./picture.ts";

/** Nearest neighbours give no draws to show where they lie, but they keep their rows. */
function keptRows(model: Density): Sample | undefined {
  return model.kind === "knn" ? heldRows(model.toJSON() as SavedNeighbors) : undefined;
}

function curveChart(model: Density, name: string): Drawing {
  const rows = keptRows(model);
  const spread = rows ?? (model.draw && toSample(model.draw(2000)));
  return (
    spread && densityChart(valueAxis(name, tallyOf(spread), model.discrete), [{ name: "the model", model }], rows, [])
  );
}

/** The picture of a density without its data: its curve, or the contours of its first two numeric variables. */
export function densityGallery(model: Density): Gallery {
  const variables = variablesOf(model.dimension, model.variables);
  const [first] = variables;
  if (variables.length === 1)
    return gallery(["density", () => (first.categories ? categoryChart(first, model) : curveChart(model, first.name))]);
  const axes = variables.flatMap(({ categories }, index) => (categories ? [] : [index])).slice(0, 2);
  return gallery(axes.length === 2 && ["contours", () => contourChart(model, variables, axes, keptRows(model))]);
}
