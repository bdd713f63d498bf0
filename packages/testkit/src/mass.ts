import type { Density } from "@densitas/core";
import { range, sum } from "@densitas/core/internal";
import { demandClose } from "./demand.ts";
import { answers, type Fitted } from "./subject.ts";

const POINTS = 2 ** 15;
/** How far beyond the rows the probabilities of whole numbers are added up. */
const REACH = 5000;

/** The steps of Roberts' lattice, which fills a cube evenly: the powers of 1/g, where g^(d + 1) = g + 1. */
function latticeSteps(dimension: number): number[] {
  const g = range(60).reduce((guess) => (1 + guess) ** (1 / (dimension + 1)), 2);
  return range(dimension).map((axis) => g ** -(axis + 1));
}

/** Maps (0, 1) onto the line, with as many points between any two knots, and ever fewer beyond the outer ones. */
function stretch(column: Float64Array, most: number): (u: number) => { x: number; slope: number } {
  const sorted = Float64Array.from(new Set(column)).sort();
  const gaps = Math.min(most, sorted.length - 1);
  const knots = range(gaps + 1).map((at) => sorted[Math.round((at * (sorted.length - 1)) / gaps)]);
  return (u) => {
    const place = u * (gaps + 2) - 1;
    const gap = Math.max(0, Math.min(gaps - 1, Math.floor(place)));
    const width = knots[gap + 1] - knots[gap];
    const beyond = Math.max(0, -place, place - gaps);
    const [edge, outward] = place < 0 ? [knots[0], -1] : [knots[gaps], 1];
    const x = beyond > 0 ? edge + (outward * width * ((1 - beyond) ** -2 - 1)) / 2 : knots[gap] + (place - gap) * width;
    return { x, slope: ((gaps + 2) * width) / (1 - beyond) ** 3 };
  };
}

/** ∫ p, on a lattice that is stretched over all of space and is dense where the rows are. */
function integral(model: Density, columns: readonly Float64Array[]): number {
  const volumes = new Float64Array(POINTS).fill(1 / POINTS);
  const points = latticeSteps(columns.length).map((step, axis) => {
    const onLine = stretch(columns[axis], columns.length === 1 ? 60 : 12);
    return volumes.map((_, at) => {
      const { x, slope } = onLine((0.5 + (at + 1) * step) % 1);
      volumes[at] *= slope;
      return x;
    });
  });
  return sum(model.logDensities({ columns: points }).map((log, at) => Math.exp(log) * volumes[at]));
}

function total(model: Density, values: Float64Array): number {
  const near = range(2 * REACH).map((at) => Math.round(values[0]) - REACH + at);
  return sum(model.logDensities([...new Set([...values, ...near])]).map(Math.exp));
}

/** A density integrates to one unless it is marked improper. Posteriors add up to one, far from the rows too. */
export function massOne({ model, rows }: Fitted): void {
  if ("classes" in model) {
    const points = rows.columns.map((column) => Float64Array.from([...column, 0, 1e9, -1e9, 1e200]));
    const [size, posteriors] = [points[0].length, answers(model, points)];
    const totals = range(size).map((row) =>
      sum(model.classes.map((_, index) => Math.abs(posteriors[index * size + row]))),
    );
    demandClose(totals, new Array(size).fill(1), 1e-12, "adding up the posteriors");
  } else if (model.discrete) {
    demandClose([total(model, rows.columns[0])], [1], 1e-6, "adding up the probabilities");
  } else if (!model.improper) {
    // The lattice is this close even where the density jumps.
    demandClose([integral(model, rows.columns)], [1], model.dimension === 1 ? 1e-3 : 1e-2, "integrating the density");
  }
}
