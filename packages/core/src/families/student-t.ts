import { studentPeaks } from "../likelihood/student-peaks.ts";
import { logComplement } from "../numeric/gaps.ts";
import { logBetaTail } from "../numeric/incomplete.ts";
import { invertLogTail } from "../numeric/roots.ts";
import { standardNormalQuantile } from "../numeric/standard-normal.ts";
import { type Formulas, fromLogTail } from "./definition.ts";
import { defineFamily, type Family } from "./family.ts";
import { logOnePlusSquare, logPeak, refuseTies, studentSlopes } from "./student-likelihood.ts";

type Params = { df: number; location: number; scale: number };

function formulas({ df: given, location, scale }: Params): Formulas {
  // Beyond this it is the normal to every digit, and the square of df would overflow.
  const df = Math.min(given, 1e100);
  const [peak, root, betaTail] = [logPeak(df), Math.sqrt(df), logBetaTail(0.5, df / 2)];
  const constant = peak - Math.log(scale);
  const decay = (z: number): number => ((df + 1) / 2) * logOnePlusSquare(z / root);
  /** The log of P(|Z| > z) if upper, and else of P(|Z| ≤ z). */
  const foldedTail = (z: number, upper: boolean): number => {
    const square = (z / root) ** 2;
    if (square < 1e200) return betaTail(square / (1 + square), 1 / (1 + square), upper);
    const far = Math.LN2 + peak - Math.log(root) - df * Math.log(z / root);
    return upper ? far : logComplement(far);
  };
  const foldedKernel = (z: number): number => Math.LN2 + Math.log(z) + peak - decay(z);
  return {
    logDensity: (x) => constant - decay((x - location) / scale),
    ...fromLogTail((x, upper) => {
      if (Number.isNaN(x)) return x;
      const small = foldedTail(Math.abs(x - location) / scale, true) - Math.LN2;
      return upper === x > location ? small : logComplement(small);
    }),
    quantile(p) {
      const tail = Math.min(p, 1 - p);
      // df log(1 + z² / df) is nearly the square of a normal quantile.
      const guess = Math.sqrt(df * Math.expm1((standardNormalQuantile(tail) ** 2 * (df + 1)) / (df * (df + 0.5))));
      return location + Math.sign(p - 0.5) * scale * invertLogTail(foldedTail, foldedKernel, 2 * tail, true, guess);
    },
    mean: df > 1 ? location : Number.NaN,
    variance: df > 2 ? (scale ** 2 * df) / (df - 2) : df > 1 ? Infinity : Number.NaN,
    draws(lanes) {
      const stretch =
        df < 2
          ? lanes.exp(lanes.affine(lanes.logGamma(df / 2), -0.5, 0))
          : lanes.sqrt(lanes.reciprocal(lanes.gamma(df / 2), 0));
      return lanes.affine(lanes.multiply(lanes.normal(), stretch), scale * Math.sqrt(df / 2), location);
    },
    vector(lanes, x) {
      const u = lanes.centred(x, location, 1 / (scale * root));
      return lanes.affine(lanes.log1p(lanes.multiply(u, u)), -(df + 1) / 2, constant);
    },
  };
}

/** p(x) ∝ (1 + z² / df) to the power −(df + 1) / 2, where z = (x − location) / scale. */
export const studentT: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "student-t",
  description: "symmetric, with heavy tails",
  support: "real",
  parameters: {
    df: { range: "positive", role: "shape" },
    location: { range: "real", role: "location" },
    scale: { range: "positive", role: "scale" },
  },
  formulas,
  fit: refuseTies,
  start: () => ({ df: 3 }),
  peaks: studentPeaks,
  slopes: studentSlopes,
  limit: { parameter: "df", family: "normal" },
});
