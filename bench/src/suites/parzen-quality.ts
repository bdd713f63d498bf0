import {
  beta,
  cauchy,
  type Density,
  gamma,
  gumbel,
  laplace,
  logistic,
  lognormal,
  mixtureOf,
  normal,
  pareto,
  parzen,
  studentT,
  uniform,
  weibull,
} from "@densitas/core";
import type { Bench } from "../bench.ts";

const SIZES = [200, 1000];
const SEEDS = 4;
const POINTS = 200;

/** A mixture of normals, each given as weight, mean and standard deviation. */
function normals(...parts: number[][]): Density {
  return mixtureOf(
    parts.map(([, mean, sd]) => normal({ mean, sd })),
    parts.map(([weight]) => weight),
  );
}

/** The mixtures of normals are those of Marron and Wand (1992). */
function shapes(): Record<string, Density> {
  const steps = (count: number): number[] => Array.from({ length: count }, (_, step) => step);
  return {
    normal: normal({ mean: 50, sd: 4 }),
    "strongly skewed": normals(...steps(8).map((l) => [1, 3 * ((2 / 3) ** l - 1), (2 / 3) ** l])),
    outlier: normals([1, 0, 1], [9, 0, 0.1]),
    "separated bimodal": normals([1, -1.5, 0.5], [1, 1.5, 0.5]),
    "skewed bimodal": normals([3, 0, 1], [1, 1.5, 1 / 3]),
    trimodal: normals([9, -1.2, 0.6], [9, 1.2, 0.6], [2, 0, 0.25]),
    comb: normals(...steps(6).map((l) => [2 ** (5 - l), (65 - 96 / 2 ** l) / 21, 32 / 63 / 2 ** l])),
    "Weibull 0.7": weibull({ shape: 0.7, scale: 1 }),
    "Weibull 2": weibull({ shape: 2, scale: 30 }),
    Pareto: pareto({ scale: 1, shape: 1.5 }),
    "beta 2, 5": beta({ alpha: 2, beta: 5 }),
    "beta 0.7, 0.4": beta({ alpha: 0.7, beta: 0.4 }),
    "chi-squared 1": gamma({ shape: 0.5, rate: 0.5 }),
    "chi-squared 5": gamma({ shape: 2.5, rate: 0.5 }),
    uniform: uniform({ min: -3, max: 5 }),
    Laplace: laplace({ location: 0, scale: 1 }),
    logistic: logistic({ location: 0, scale: 1 }),
    Cauchy: cauchy({ location: 0, scale: 1 }),
    "Student t 5": studentT({ df: 5, location: 100, scale: 3 }),
    Gumbel: gumbel({ location: -4, scale: 1 }),
    "lognormal 0.6": lognormal({ meanlog: 0, sdlog: 0.6 }),
    "two lognormals": mixtureOf(
      [lognormal({ meanlog: 1.6, sdlog: 0.4 }), lognormal({ meanlog: 4.5, sdlog: 0.6 })],
      [7, 3],
    ),
  };
}

function mean(values: ArrayLike<number>): number {
  return Array.from(values).reduce((total, value) => total + value) / values.length;
}

/** The bandwidth of scipy's gaussian_kde by default: sd N^(−1/5). */
function scipyBandwidth(values: Float64Array): number {
  const [centre, { length }] = [mean(values), values];
  return Math.sqrt((mean(values.map((value) => (value - centre) ** 2)) * length) / (length - 1)) * length ** -0.2;
}

/** The log of the default's total variation distance over that of scipy's estimate, averaged over sizes and seeds. */
function logRatio(truth: Density, seeds: number): number {
  const points = Float64Array.from({ length: POINTS }, (_, at) => truth.quantile?.((at + 0.5) / POINTS) ?? Number.NaN);
  const logs = truth.logDensities(points);
  const error = (model: Density): number =>
    mean(model.logDensities(points).map((log, at) => Math.max(0, 1 - Math.exp(log - logs[at]))));
  const ratios = SIZES.flatMap((size) =>
    Array.from({ length: seeds }, (_, seed) => {
      const values = truth.draw?.(size, size + seed) as Float64Array;
      const plain = parzen({ bandwidth: scipyBandwidth(values) }).fit(values).model;
      return Math.log(error(parzen().fit(values).model) / error(plain));
    }),
  );
  return mean(ratios);
}

export async function suite(bench: Bench): Promise<void> {
  const unit = "× the error of scipy's estimate";
  const overall = "Parzen default, all shapes";
  const logRatios = Object.entries(shapes()).flatMap(([shape, truth]) => {
    const name = `Parzen default, ${shape}`;
    if (!bench.wants(name) && !bench.wants(overall)) return [];
    const value = logRatio(truth, bench.quick ? 1 : SEEDS);
    bench.figure({ name, value: Math.exp(value), unit });
    return [value];
  });
  if (logRatios.length > 0) bench.figure({ name: overall, value: Math.exp(mean(logRatios)), unit, atMost: 0.5 });
}
