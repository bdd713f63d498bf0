// What the fits of Student's t and of the Cauchy, which is t with one degree of freedom, have in common.
import { type Sample, totalWeight } from "../data/sample.ts";
import { sortedTally } from "../data/tally.ts";
import { DensitasError } from "../errors.ts";
import { roughShape } from "../likelihood/start.ts";
import { logGap } from "../numeric/gaps.ts";
import type { Slopes } from "../numeric/optimize.ts";
import { digammaGap, stirlingError, trigamma } from "../numeric/special.ts";
import { LOG_ROOT_TWO_PI } from "../numeric/standard-normal.ts";
import { laneSums } from "../vector/lanes.ts";

type Params = { df: number; location: number; scale: number };

/** log(Γ((df + 1) / 2) / (Γ(df / 2) √(df π))), in terms that do not cancel for large df. */
export function logPeak(df: number): number {
  return stirlingError(df / 2 + 0.5) - stirlingError(df / 2) - (df / 2) * logGap(1 / df) - LOG_ROOT_TWO_PI;
}

/** log(1 + z²), even where the square overflows. */
export function logOnePlusSquare(z: number): number {
  return Math.abs(z) < 1e150 ? Math.log1p(z * z) : 2 * Math.log(Math.abs(z));
}

/** The mean log density and its derivatives by log df, location and log scale. */
export function studentSlopes(sample: Sample, { df, location, scale }: Params): Slopes {
  const [weight, root] = [totalWeight(sample), Math.sqrt(df)];
  // With u = z / √df, r = 1 / (1 + u²) and q = 1 − r.
  const [logs, ur, q, urq, qq] = laneSums(sample.columns[0], sample.weights, (lanes, x) => {
    const u = lanes.centred(x, location, 1 / (scale * root));
    const squares = lanes.multiply(u, u);
    const r = lanes.reciprocal(squares, 1);
    const [ur, q] = [lanes.multiply(u, r), lanes.multiply(squares, r)];
    const logs = df < 50 ? -lanes.sumLogs(r) : lanes.sum(lanes.log1p(squares));
    return [logs, lanes.sum(ur), lanes.sum(q), lanes.dot(ur, q), lanes.dot(q, q)];
  }).map((total) => total / weight);
  const [half, k] = [df / 2, df + 1];
  const peakSlope = half * (digammaGap(half) - digammaGap(half + 0.5) - logGap(1 / df));
  const peakBend = df > 1000 ? -peakSlope : peakSlope + half ** 2 * (trigamma(half + 0.5) - trigamma(half)) + 0.5;
  const [dfLocation, dfScale, locationScale] = [(k * urq - ur) / root, k * qq - q, (2 * k * (urq - ur)) / root];
  return {
    value: logPeak(df) - (k / 2) * logs - Math.log(scale),
    gradient: [peakSlope - half * logs + (k / 2) * q, (k * ur) / root, k * q - 1],
    hessian: [
      [peakBend - half * logs + df * q - (k / 2) * (q - qq), dfLocation, dfScale],
      [dfLocation, (-k / df) * (1 - 3 * q + 2 * qq), locationScale],
      [dfScale, locationScale, -2 * k * (q - qq)],
    ],
  };
}

function commonest(sample: Sample): number {
  const { values, weights } = sortedTally(sample.columns[0], sample.weights);
  return values[weights.reduce((best, weight, at) => (weight > weights[best] ? at : best), 0)];
}

/** Refuses rows of which a share df / (df + 1) or more are equal: the scale would shrink onto them. */
export function refuseTies(sample: Sample, fix: Partial<Params>): undefined {
  if (fix.scale !== undefined || sample.upper) return;
  const {
    columns: [values],
    weights,
  } = sample;
  const { df = 1 } = fix;
  // A value that holds half of the rows is their median; a smaller share may lie anywhere.
  const { location = df < 1 ? commonest(sample) : roughShape(sample).centre } = fix;
  let tied = 0;
  for (let row = values.indexOf(location); row >= 0; row = values.indexOf(location, row + 1))
    tied += weights?.[row] ?? 1;
  const weight = totalWeight(sample);
  if (tied * (df + 1) < weight * df) return;
  const message = `${tied} of the ${weight} values are equal, so the likelihood keeps rising as the scale shrinks onto them`;
  throw new DensitasError("no-estimate", message, { column: sample.variables?.[0].name });
}
