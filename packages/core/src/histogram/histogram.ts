import type { Note } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import type { Matrix } from "../numeric/matrix.ts";
import { checkNames, copied } from "../options.ts";
import { asCounts } from "../summaries/summary.ts";
import { counted } from "../wording.ts";
import { Axis, NO_BIN } from "./axis.ts";
import { checkOptions, chooseEdges, fixedEdges, type HistogramOptions } from "./bins.ts";
import { type Cells, countCells, fromSummary, toSummary, wholeCells } from "./count.ts";
import { gridHistogram, type Histogram } from "./density.ts";
import { histogramClasses } from "./shared-bins.ts";

function count(edges: Matrix, sample: Sample): Cells {
  return countCells(
    edges.map((own) => new Axis(own)),
    sample,
  );
}

function estimate(edges: Matrix, held: Cells, notes: readonly Note[]): Fit<Histogram> {
  const inside = wholeCells(held);
  if (inside.cells.length === 0)
    throw new DensitasError("outside-support", "no row lies within the edges of the histogram");
  const model = gridHistogram({ edges, ...inside });
  const outside = sum(held.counts.filter((_, index) => held.cells[index].includes(NO_BIN)));
  if (outside > 0) {
    const message = `Left out ${counted(outside, "row")} beyond the edges; the density is that of the rest.`;
    return { model, notes: [...notes, { code: "outside-range", message }] };
  }
  const { logDensities, masses } = model.levels();
  const terms = Float64Array.from(masses, (mass, index) => (mass > 0 ? mass * logDensities[index] : 0));
  return { model, notes, logLikelihood: sum(inside.counts) * sum(terms) };
}

/** The histogram estimator. Given edges, or a count of bins and a range, it has statistics that merge. */
export function histogram(given: HistogramOptions = {}): Estimator<Fit<Histogram>> {
  checkNames("histogram", given, ["bins", "range"]);
  const options = copied(given.bins instanceof Float64Array ? { ...given, bins: [...given.bins] } : given);
  checkOptions(options);
  const fixed = fixedEdges(options);
  return defineEstimator({
    name: "histogram",
    fitSample(sample) {
      const { edges, notes } = chooseEdges(options, sample);
      if (edges.every(({ length }) => length === 1)) {
        const message = "every row is the same, so there is no spread to bin; give a range";
        throw new DensitasError("constant-data", message, { option: "range" });
      }
      return estimate(edges, count(edges, sample), notes);
    },
    sufficient: fixed && {
      summarize: (sample) => toSummary(count(fixed(sample.columns.length), sample)),
      estimate(summary) {
        const held = fromSummary(asCounts(summary));
        return estimate(fixed(held.cells[0]?.length ?? 1), held, []);
      },
    },
    classes: histogramClasses(options),
  });
}
