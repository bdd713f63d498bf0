import type { Density } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { densitiesOf, knownClassifier } from "./known.ts";
import { massOf, type Stretch, supportOf } from "./line.ts";

/** The range of asinh(log ratio) that is bisected. Uneven ends keep it off round numbers, where flat ratios lie. */
const LOWEST = -41.3;
const HIGHEST = 40.7;

/** The most powerful test at a false-positive rate. */
export interface NeymanPearson {
  /** The test says positive where log p(x | positive) − log p(x | negative) exceeds this. */
  readonly logRatio: number;
  /** The stretches of the line on which it does. */
  readonly regions: { from: number; to: number }[];
  /** The value at which the decision changes, where there is only one. */
  readonly threshold?: number;
  /** The chance with which a value of exactly that ratio is called positive. It is 0 unless such values have mass, as counts do. */
  readonly chanceAtTie: number;
  /** The chance that a positive value is found. */
  readonly power: number;
}

/** The Neyman-Pearson test between two known distributions of one variable. */
export function neymanPearson(negative: Density, positive: Density, falsePositiveRate: number): NeymanPearson {
  if (!(falsePositiveRate > 0 && falsePositiveRate < 1)) {
    throw new DensitasError(
      "invalid-parameter",
      `the false-positive rate must lie between 0 and 1, not ${falsePositiveRate}`,
    );
  }
  const { densities, cut } = supportOf(densitiesOf(knownClassifier([negative, positive])));
  const test = (logRatio: number): { logRatio: number; stretches: Stretch[]; rate: number; power: number } => {
    const stretches = cut((points) => {
      const against = negative.logDensities(points);
      return positive.logDensities(points).map((log, at) => Number(log - against[at] > logRatio));
    });
    const [rate, power] = densities.map((density) => sum(stretches.map((part) => part.value * massOf(density, part))));
    return { logRatio, stretches, rate, power };
  };

  let [low, high] = [LOWEST, HIGHEST];
  let [loose, strict] = [{ rate: 1, power: 1 }, test(Math.sinh(high))];
  while (high - low > 1e-11) {
    const middle = (low + high) / 2;
    const tried = test(Math.sinh(middle));
    if (tried.rate > falsePositiveRate) [low, loose] = [middle, tried];
    else [high, strict] = [middle, tried];
  }
  const tied = loose.rate - strict.rate;
  const chance = (falsePositiveRate - strict.rate) / tied;
  return {
    logRatio: low === LOWEST ? -Infinity : strict.logRatio,
    regions: strict.stretches.filter(({ value }) => value).map(({ from, to }) => ({ from, to })),
    threshold: strict.stretches.length === 2 ? strict.stretches[0].to : undefined,
    chanceAtTie: tied > 1e-6 * falsePositiveRate ? chance : 0,
    power: low === LOWEST ? strict.power : strict.power + chance * (loose.power - strict.power),
  };
}
