// Columns of random numbers. Each call runs its own SplitMix64 stream from a seed in [0, 1), whatever came before.
// biome-ignore-all lint/correctness/noPrecisionLoss: the constants are 64-bit integers here.
import { numberAt } from "./lanes/block";

let state: u64 = 0;
/** The second of the last two normal draws, or 0 once it is used. */
let spare: f64 = 0;

function start(seed: f64): void {
  state = <u64>(seed * 9007199254740992.0);
  spare = 0;
}

/** Strictly between 0 and 1. */
function uniform(): f64 {
  state += 0x9e3779b97f4a7c15;
  let bits = state;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return (<f64>(<i64>((bits ^ (bits >> 31)) >> 12)) + 0.5) * 2.220446049250313e-16;
}

/** Marsaglia's polar method, which gives two at a time. */
function normal(): f64 {
  const kept = spare;
  spare = 0;
  if (kept !== 0) return kept;
  let x: f64, y: f64, square: f64;
  do {
    x = 2 * uniform() - 1;
    y = 2 * uniform() - 1;
    square = x * x + y * y;
  } while (square >= 1);
  const factor = Math.sqrt((-2 * Math.log(square)) / square);
  spare = y * factor;
  return x * factor;
}

export function uniformDraws(seed: f64, rows: i32, output: usize): void {
  start(seed);
  for (let row = 0; row < rows; row++) store<f64>(numberAt(output, row), uniform());
}

export function normalDraws(seed: f64, rows: i32, output: usize): void {
  start(seed);
  for (let row = 0; row < rows; row++) store<f64>(numberAt(output, row), normal());
}

/** Gamma draws of rate 1 and a shape of at least 1, by the method of Marsaglia and Tsang. */
export function gammaDraws(seed: f64, shape: f64, rows: i32, output: usize): void {
  start(seed);
  const middle = shape - 1.0 / 3;
  const spread = 1 / Math.sqrt(9 * middle);
  for (let row = 0; row < rows; ) {
    const z = normal();
    const root = 1 + spread * z;
    const cube = root * root * root;
    const u = uniform();
    const square = z * z;
    if (
      root > 0 &&
      (u < 1 - 0.0331 * square * square || Math.log(u) < square / 2 + middle * (1 - cube + Math.log(cube)))
    ) {
      store<f64>(numberAt(output, row++), middle * cube);
    }
  }
}
