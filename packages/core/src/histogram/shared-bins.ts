import type { SavedSharedBins } from "@densitas/schemas";
import { type ClassEstimator, type ClassModel, classDensities, fromSummaries } from "../classify/class-model.ts";
import { joinSamples } from "../data/join.ts";
import { completeRows } from "../data/missing.ts";
import type { Sample } from "../data/sample.ts";
import type { Density } from "../density/density.ts";
import { product } from "../density/product.ts";
import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { mixtureOf } from "../mixture/mixture-of.ts";
import { pick, range, sum } from "../numeric/arrays.ts";
import type { Matrix } from "../numeric/matrix.ts";
import { asCounts } from "../summaries/summary.ts";
import { STRIDE } from "../vector/scratch.ts";
import { Axis, checkEdges, NO_BIN } from "./axis.ts";
import { chooseEdges, fixedEdges, type HistogramOptions } from "./bins.ts";
import { type Cells, checkCells, countCells, fromSummary, projectCells, toSummary, wholeCells } from "./count.ts";
import { gridHistogram, lineHistogram } from "./density.ts";

/**
 * The joint histogram of the rows that have every value, mixed with the product of the columns' own histograms.
 * The product stands for the other rows and for one more, so that no cell is impossible.
 */
function smoothedHistogram(edges: Matrix, axes: readonly Axis[], held: Cells): Density {
  const independent = product(
    axes.map((axis, column) => {
      if (axis.ignored) return null;
      const counts = range(axis.count).fill(1 / axis.count);
      held.cells.forEach((cell, index) => {
        if (cell[column] !== NO_BIN) counts[cell[column]] += held.counts[index];
      });
      return lineHistogram({ edges: edges[column], counts });
    }),
  );
  const whole = wholeCells(held);
  if (whole.cells.length === 0 || axes.length === 1) return independent;
  const weight = sum(whole.counts);
  return mixtureOf(
    [gridHistogram({ edges, ...whole }), independent],
    [weight, Math.max(0, sum(held.counts) - weight) + 1],
  );
}

/** Moves each value beyond the edges into the outermost bin, where the classes can still be told apart. */
function clampedScorer(axes: readonly Axis[], scorer: Scorer): Scorer {
  return (scratch) => {
    const score = scorer(scratch);
    const moved = scratch.block(axes.length);
    return (input, rows, output) => {
      const { numbers } = scratch;
      axes.forEach((axis, column) => {
        const [from, to] = [(input + column * STRIDE) / 8, (moved + column * STRIDE) / 8];
        for (let row = 0; row < rows; row++) numbers[to + row] = axis.clamp(numbers[from + row]);
      });
      score(moved, rows, output);
    };
  };
}

/** A histogram for each class, all on the same bins. */
export function sharedBins({ edges, classes }: Omit<SavedSharedBins, "kind">): ClassModel {
  for (const own of edges) checkEdges(own, 1, "invalid-parameter");
  const axes = edges.map((own) => new Axis(own));
  for (const held of classes) checkCells(axes, held, NO_BIN);
  const separate = classDensities(classes.map((held) => smoothedHistogram(edges, axes, held)));
  return {
    kind: "shared-bins",
    dimension: axes.length,
    classCount: classes.length,
    densities: separate.densities,
    scorer: clampedScorer(axes, separate.scorer),
    marginal: (kept) =>
      sharedBins({ edges: pick(edges, kept), classes: classes.map((held) => projectCells(held, kept)) }),
    toJSON: (): SavedSharedBins => ({ kind: "shared-bins", edges, classes }),
  };
}

function countClamped(edges: Matrix, sample: Sample): Cells {
  const axes = edges.map((own) => new Axis(own));
  const columns = sample.columns.map((values, column) => values.map((value) => axes[column].clamp(value)));
  return countCells(axes, { ...sample, columns });
}

/** Fits the histograms of all classes, with edges chosen from all their rows together. */
export function histogramClasses(options: HistogramOptions): ClassEstimator {
  const fixed = fixedEdges(options);
  if (fixed) {
    return fromSummaries({
      summarize: (sample) => toSummary(countClamped(fixed(sample.columns.length), sample)),
      estimate(summaries) {
        const classes = summaries.map(({ summary }) => fromSummary(asCounts(summary)));
        return { model: sharedBins({ edges: fixed(classes[0].cells[0]?.length ?? 1), classes }), notes: [] };
      },
    });
  }
  return {
    fitClasses(members) {
      const { edges, notes } = chooseEdges(options, joinSamples(members.map(({ sample }) => sample)), completeRows);
      if (edges.every(({ length }) => length === 1)) {
        throw new DensitasError("no-usable-column", "no column varies, so nothing tells the classes apart");
      }
      return { model: sharedBins({ edges, classes: members.map(({ sample }) => countClamped(edges, sample)) }), notes };
    },
  };
}
