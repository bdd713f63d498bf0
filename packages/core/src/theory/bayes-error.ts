import { classifier } from "../classify/classifier.ts";
import { toSample } from "../data/convert.ts";
import type { Density } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { decisionRegions } from "./boundaries.ts";
import { integrateLine } from "./integrate.ts";
import { type Classes, densitiesOf } from "./known.ts";
import { onLine } from "./line.ts";

const DRAWS = 1000;
const TOLERANCE = 1e-7;
/** The integral of the joint density must come this near to 1, which shows that no peak was missed. */
const MASS_TOLERANCE = 1e-4;

/** Points that span the values, and reach somewhat past them. */
function marksOf(values: Float64Array): number[] {
  const sorted = values.toSorted();
  const [low, middle, high] = [sorted[DRAWS / 100], sorted[DRAWS / 2], sorted[DRAWS - DRAWS / 100]];
  return [low - 1.5 * (middle - low), low, middle, high, high + 1.5 * (high - middle)];
}

/** Where a density lies, from its draws: along x, and across a line x = constant. */
function whereabouts({ draw, kind, discrete }: Density): { along: number[]; across(x: number): number[] } {
  if (!draw || discrete)
    throw new DensitasError("unsupported", `the Bayes error of a ${kind} model cannot be integrated`);
  const sample = toSample(draw(DRAWS));
  const [xs, ys = xs] = sample.columns;
  const { scatter } = summarizeMoments({ columns: [xs, ys] });
  // The marks follow a ridge only where there is one: a slope that is mere chance would lead them astray in a long tail.
  const ridge = Math.abs(scatter[0][1]) > 0.3 * Math.sqrt(scatter[0][0]) * Math.sqrt(scatter[1][1]);
  const slope = ridge ? scatter[0][1] / scatter[0][0] : 0;
  const residuals = marksOf(ys.map((y, row) => y - slope * xs[row]));
  return { along: marksOf(xs), across: (x) => residuals.map((residual) => residual + slope * x) };
}

/**
 * The least error that any rule can reach: ∫ p(x) − max P(class) p(x | class) dx, for one or two variables.
 * It is exact to rounding for distributions of one variable, and within about 1e-5 otherwise.
 */
export function bayesError(classes: Classes): number {
  const densities = densitiesOf(classes);
  const { priors, model } = classes;
  if (densities.every(onLine)) return decisionRegions(classifier({ classes: classes.classes, priors, model })).error;
  if (model.dimension > 2) {
    throw new DensitasError(
      "unsupported",
      `the Bayes error is integrated for one or two variables, not ${model.dimension}`,
    );
  }
  const integrands = (columns: Float64Array[], lengths: Float64Array, factor = 1): Float64Array[] => {
    const [total, best] = [new Float64Array(lengths.length), new Float64Array(lengths.length)];
    densities.forEach((density, index) => {
      const logs = density.logDensities({ columns });
      for (let at = 0; at < logs.length; at++) {
        const joint = logs[at] < Infinity ? priors[index] * Math.exp(logs[at]) * lengths[at] * factor : 0;
        total[at] += joint;
        best[at] = Math.max(best[at], joint);
      }
    });
    return [total.map((mass, at) => mass - best[at]), total];
  };
  const places = densities.map(whereabouts);
  const across = (x: number, length: number): number[] =>
    integrateLine(
      (ys, lengths) => integrands([new Float64Array(ys.length).fill(x), ys], lengths, length),
      places.flatMap((place) => place.across(x)),
      TOLERANCE,
    );
  const [error, mass] = integrateLine(
    (xs, lengths) => {
      if (model.dimension === 1) return integrands([xs], lengths);
      const lines = Array.from(xs, (x, at) => across(x, lengths[at]));
      return [0, 1].map((index) => Float64Array.from(lines, (line) => line[index]));
    },
    places.flatMap(({ along }) => along),
    TOLERANCE,
  );
  if (Math.abs(mass - 1) < MASS_TOLERANCE) return error;
  throw new DensitasError(
    "no-convergence",
    `the densities integrate to ${mass}, not 1, so their error cannot be found`,
  );
}
