// The solve-the-equation rule of Sheather and Jones (1991): h⁵ = 1 / (2 √π N ψ₄), where the roughness ψ₄ of
// the density is itself estimated with a pilot bandwidth that is tied to h.
import type { Tally } from "../../data/tally.ts";
import { solveIncreasing } from "../../numeric/roots.ts";

/** Values within this share of the pilot bandwidth are joined. The bins follow the data, so outliers cost nothing. */
const BIN_WIDTH = 1 / 20;
/** Pairs more than this many pilot bandwidths apart add nothing. */
const REACH = 7;

/** Neighbouring values joined at their mean, with the gap from each bin to the next in pilot bandwidths. */
function binned({ values, weights, total }: Tally, pilot: number): { gaps: number[]; shares: number[] } {
  const [gaps, shares]: number[][] = [[], []];
  let [previous, previousShift] = [values[0], 0];
  for (let index = 0; index < values.length; ) {
    const first = values[index];
    let [weight, moment] = [0, 0];
    for (; index < values.length && values[index] - first <= BIN_WIDTH * pilot; index++) {
      weight += weights[index];
      moment += weights[index] * (values[index] - first);
    }
    gaps.push((first - previous + moment / weight - previousShift) / pilot);
    shares.push(weight / total);
    [previous, previousShift] = [first, moment / weight];
  }
  return { gaps, shares };
}

/** |ψᵣ| g^(r + 1) for r = 4 or 6: the mean over all pairs of the r-th derivative of φ((xᵢ − xⱼ) / g). */
function roughness(own: Tally, order: 4 | 6, pilot: number): number {
  const { gaps, shares } = binned(own, pilot);
  const derivative = (q: number): number =>
    Math.exp(-q / 2) * (order === 4 ? (q - 6) * q + 3 : 15 - ((q - 15) * q + 45) * q);
  let total = 0;
  for (let i = 0; i < shares.length; i++) {
    let row = (shares[i] * derivative(0)) / 2;
    let t = 0;
    for (let j = i + 1; j < shares.length; j++) {
      t += gaps[j];
      if (t >= REACH) break;
      row += shares[j] * derivative(t * t);
    }
    total += 2 * shares[i] * row;
  }
  return total / (Math.sqrt(2 * Math.PI) * (1 - 1 / Math.max(own.total, 2)));
}

/** The bandwidth for values of this spread. */
export function sheatherJones(own: Tally, spread: number): number {
  const n = own.total;
  const [a, b] = [1.24 * n ** (-1 / 7), 1.23 * n ** (-1 / 9)];
  const psi = (order: 4 | 6, pilot: number): number => roughness(own, order, pilot * spread) / pilot ** (order + 1);
  const factor = 1.357 * (psi(4, a) / psi(6, b)) ** (1 / 7);
  const excess = (logH: number): number =>
    logH + Math.log(2 * Math.sqrt(Math.PI) * n * psi(4, factor * Math.exp((5 / 7) * logH))) / 5;
  // From the widest that any density calls for, downward: ties add roots nearer to zero.
  return spread * Math.exp(solveIncreasing(excess, Math.log(1.144 * n ** -0.2), 0.25, 1e-6));
}
