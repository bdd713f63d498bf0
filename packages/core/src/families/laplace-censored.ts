// The Laplace fit of many rows that are exact or open on one side.
import { filterRows, type Sample, totalWeight } from "../data/sample.ts";
import { imputed, roughShape, scatteredRows } from "../likelihood/start.ts";
import { solveIncreasing, solvePositive } from "../numeric/roots.ts";
import { laneSums } from "../vector/lanes.ts";
import type { Maximum } from "./definition.ts";
import { SUPPORTS } from "./support.ts";

type Params = { location: number; scale: number };

/** Σ w sign(location − x) and Σ w |location − x| */
function exactSums({ columns: [values], weights }: Sample, location: number): number[] {
  let [balance, distance] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    const gap = location - values[row];
    const weight = weights ? weights[row] : 1;
    balance += weight * (+(gap > 0) - +(gap < 0));
    distance += weight * Math.abs(gap);
  }
  return [balance, distance];
}

/**
 * Of rows that lie beyond z = (end − location) × factor, whose hazard is h = e / (2 − e) with e = exp(min(z, 0)):
 * the sums of h, of h z, of z² dh/dz, and of minus the log survival.
 */
function tailSums({ columns: [ends], weights, size }: Sample, location: number, factor: number): number[] {
  if (size === 0) return [0, 0, 0, 0];
  return laneSums(ends, weights, (lanes, x) => {
    const z = lanes.centred(x, location, factor);
    const below = lanes.combine(z, 0.5, lanes.abs(z), -0.5, 0);
    const e = lanes.exp(below);
    const r = lanes.reciprocal(lanes.affine(e, -0.5, 0), 1);
    const twiceHazard = lanes.multiply(e, r);
    return [
      lanes.sum(twiceHazard) / 2,
      lanes.dot(twiceHazard, z) / 2,
      lanes.dot(lanes.multiply(twiceHazard, below), lanes.multiply(r, below)) / 2,
      lanes.sum(lanes.combine(z, 1, below, -1, 0)) + lanes.sumLogs(r),
    ];
  });
}

/**
 * For each location the best rate, 1 / scale, is one root, and the score of the location then crosses 0 once, often by a
 * jump at an exact row. Undefined where a row is a closed interval, or none is exact.
 */
export function fitCensoredLaplace(sample: Sample): Maximum<Params> | undefined {
  const {
    columns: [lower],
    upper = lower,
    weights,
    size,
  } = sample;
  const exact = filterRows({ columns: [lower], weights, size }, (row) => lower[row] === upper[row]);
  const right = filterRows({ columns: [lower], weights, size }, (row) => upper[row] === Infinity);
  const left = filterRows({ columns: [upper], weights, size }, (row) => lower[row] === -Infinity);
  if (exact.size === 0 || exact.size + right.size + left.size !== size) return undefined;
  const weight = totalWeight(exact);
  const { centre, spread } = roughShape(imputed(scatteredRows(sample, 1000), SUPPORTS.real));
  let [rate, logLikelihood] = [1 / spread, Number.NaN];
  const descent = (location: number): number => {
    const [balance, distance] = exactSums(exact, location);
    let pull = 0;
    rate = solvePositive((tried) => {
      const [above, below] = [tailSums(right, location, tried), tailSums(left, location, -tried)];
      pull = above[0] - below[0];
      logLikelihood = weight * Math.log(tried / 2) - tried * distance - above[3] - below[3];
      const ratio = (tried * distance + above[1] + below[1]) / weight;
      return { value: ratio - 1, slope: ratio + (above[2] + below[2]) / weight };
    }, rate);
    return balance - pull;
  };
  const tolerance = 1e-10 * spread;
  const root = solveIncreasing(descent, centre, spread / 4, tolerance);
  const location = exact.columns[0].find((x) => Math.abs(x - root) <= 2 * tolerance) ?? root;
  descent(location);
  return Number.isFinite(logLikelihood) ? { params: { location, scale: 1 / rate }, logLikelihood } : undefined;
}
