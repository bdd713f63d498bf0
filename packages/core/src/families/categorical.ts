import type { Label } from "@densitas/schemas";
import { type Distribution, defineDensity } from "../density/density.ts";
import { pointScorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { categoricalEstimator } from "../likelihood/categorical-estimator.ts";
import type { HasMaximumLikelihood } from "../likelihood/mle.ts";
import { dot, range, sum } from "../numeric/arrays.ts";
import { draws, randomSource, type Seed } from "../numeric/random.ts";
import { checkProbability } from "./family.ts";

/** The probability of each value: by name, or in a list beside `values`, which are by default 0, 1, 2, … */
export interface CategoricalParams {
  readonly probabilities: Readonly<Record<string, number>> | readonly number[];
  readonly values?: readonly Label[];
}

/** A distribution over a few values. Where they are names, x is the index of one in `values`. */
export interface Categorical extends Distribution<{ readonly probabilities: Readonly<Record<string, number>> }> {
  readonly values: readonly Label[];
}

/** How many of the ascending numbers pass the test, which the first ones do. */
function leading(numbers: readonly number[], test: (value: number) => boolean): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(numbers[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function runningSums(numbers: readonly number[]): number[] {
  const sums = [0];
  for (const value of numbers) sums.push(sums[sums.length - 1] + value);
  return sums;
}

function checked({ probabilities, values }: CategoricalParams): { values: readonly Label[]; shares: number[] } {
  const shares: number[] = Object.values(probabilities ?? {});
  const labels = Array.isArray(probabilities) ? (values ?? range(shares.length)) : Object.keys(probabilities ?? {});
  const fault =
    labels.length !== shares.length || new Set(labels.map(String)).size !== labels.length
      ? "there must be one probability for each value, and no value twice"
      : !(shares.every((share) => share >= 0) && Math.abs(sum(shares) - 1) < 1e-9) &&
        "the probabilities must be at least 0 and add up to 1";
  if (fault) throw new DensitasError("invalid-parameter", `categorical: ${fault}`);
  return { values: labels, shares };
}

function member(params: CategoricalParams): Categorical {
  const { values, shares } = checked(params);
  const named = values.some((value) => typeof value === "string");
  const pointOf = (index: number): number => (named ? index : Number(values[index]));
  const order = range(values.length).sort((a, b) => pointOf(a) - pointOf(b));
  const [points, masses] = [order.map(pointOf), order.map((index) => shares[index])];
  const logs = masses.map(Math.log);
  const [below, above] = [runningSums(masses), runningSums(masses.toReversed()).reverse()];
  const [first, last] = [masses.findIndex((mass) => mass > 0), masses.findLastIndex((mass) => mass > 0)];
  const mean = dot(points, masses);
  const logMass = (x: number): number => {
    const index = points[x] === x ? x : leading(points, (point) => point < x);
    return points[index] === x ? logs[index] : -Infinity;
  };
  const quantile = (p: number): number =>
    points[Math.min(last, Math.max(first, leading(below, (share) => share < p * (1 - 1e-14)) - 1))];
  return defineDensity({
    kind: "categorical",
    dimension: 1,
    discrete: true,
    values,
    params: { probabilities: Object.fromEntries(values.map((value, index) => [value, shares[index]])) },
    scorer: pointScorer(1, (point) => logMass(point[0])),
    cdf: (x: number) => (x >= points[last] ? 1 : below[leading(points, (point) => point <= x)]),
    survival: (x: number) => (x < points[first] ? 1 : above[leading(points, (point) => point <= x)]),
    quantile(p: number): number {
      checkProbability(p);
      return quantile(p);
    },
    draw(count: number, seed?: Seed): Float64Array {
      const random = randomSource(seed);
      return draws(count, () => quantile(random()));
    },
    mean,
    variance: dot(
      points.map((point) => (point - mean) ** 2),
      masses,
    ),
    toJSON: () => ({ kind: "categorical", values, probabilities: shares }),
  });
}

/** The family of distributions over a few names or numbers. */
export const categorical: typeof member & HasMaximumLikelihood<Categorical, Record<never, never>> =
  /* @__PURE__ */ Object.assign((params: CategoricalParams) => member(params), {
    maximumLikelihood({ fix = {} }) {
      if (Object.keys(fix).length > 0) throw new DensitasError("invalid-option", "categorical has no parameter to fix");
      return categoricalEstimator(member, 0);
    },
  });

/** Estimates a categorical distribution with `added` more rows of each value, so that none has probability 0. */
export function smoothedCategorical(added = 1): ReturnType<typeof categoricalEstimator> {
  if (!(added >= 0 && added < Infinity))
    throw new DensitasError("invalid-option", `the rows added must be at least 0, not ${added}`);
  return categoricalEstimator(member, added);
}
