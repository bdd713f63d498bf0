// Columns of random numbers. Each call runs its own SplitMix64 stream from a seed in [0, 1), whatever came before.
// biome-ignore-all lint/correctness/noPrecisionLoss: the constants are 64-bit integers here.
import { numberAt } from "./lanes/block";

let state: u64 = 0;

// Ziggurats (Marsaglia and Tsang): 256 layers of equal area under a curve, each as its half-width and its floor.
const LAYERS = 256;
const BELL = memory.data((LAYERS + 1) * 16, 16);
const SLOPE = memory.data((LAYERS + 1) * 16, 16);
/** Where the lowest layers give way to the tails. */
const BELL_EDGE = 3.654152885361009;
const SLOPE_EDGE = 7.69711747013105;

/** Stacks layers of this area, from the one whose corner is at (x, y). */
function stack(table: usize, x: f64, y: f64, area: f64): void {
  store<f64>(table, area / y);
  for (let layer = 1; layer <= LAYERS; layer++) {
    store<f64>(numberAt(table, 2 * layer), layer < LAYERS ? x : 0);
    store<f64>(numberAt(table, 2 * layer), y, 8);
    y += area / x;
    x = -Math.log(y);
    if (table === BELL) x = Math.sqrt(2 * x);
  }
}

/** The step of a stream. */
const GOLDEN: u64 = 0x9e3779b97f4a7c15;

function mixed(bits: u64): u64 {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/** Gives the start of a stream that a loop keeps in a register, and starts another for the rare second tries. */
function start(seed: f64): u64 {
  const first = <u64>(seed * 9007199254740992.0);
  state = mixed(first);
  return first;
}

/** The high 52 bits as a number strictly between 0 and 1. */
function fractionOf(bits: u64): f64 {
  return reinterpret<f64>((bits >> 12) | 0x3ff0000000000000) - 0.9999999999999999;
}

function nextBits(): u64 {
  state += GOLDEN;
  return mixed(state);
}

/** The layer that the low bits pick. */
function layerOf(table: usize, bits: u64): usize {
  return table + ((<usize>bits & (LAYERS - 1)) << 4);
}

/** A draw from under either curve, with every test, starting from these bits. It is never negative. */
function underCurve(table: usize, bits: u64): f64 {
  while (true) {
    const layer = layerOf(table, bits);
    const x = fractionOf(bits) * load<f64>(layer);
    if (x < load<f64>(layer, 16)) return x;
    if (layer === SLOPE) return SLOPE_EDGE + underCurve(SLOPE, nextBits());
    while (layer === BELL) {
      const beyond = underCurve(SLOPE, nextBits()) / BELL_EDGE;
      if (2 * underCurve(SLOPE, nextBits()) > beyond * beyond) return BELL_EDGE + beyond;
    }
    const height = load<f64>(layer, 8) + fractionOf(nextBits()) * (load<f64>(layer, 24) - load<f64>(layer, 8));
    if (-Math.log(height) > (table === BELL ? (x * x) / 2 : x)) return x;
    bits = nextBits();
  }
}

/** x, with the sign of a bit that picks neither the layer nor the place in it. */
function signed(x: f64, bits: u64): f64 {
  return copysign(x, reinterpret<f64>(bits << 55));
}

export function uniformDraws(seed: f64, rows: i32, output: usize): void {
  for (let stream = start(seed), end = numberAt(output, rows); output < end; output += 8) {
    stream += GOLDEN;
    store<f64>(output, fractionOf(mixed(stream)));
  }
}

/** Standard normal draws, or else exponential ones of rate 1. */
export function zigguratDraws(seed: f64, normal: bool, rows: i32, output: usize): void {
  if (load<f64>(BELL) === 0) {
    stack(BELL, BELL_EDGE, 0.0012602859304985975, 0.0049286732339746545);
    stack(SLOPE, SLOPE_EDGE, 0.00045413435384149677, 0.003949659822581557);
  }
  const table = normal ? BELL : SLOPE;
  const signs: u64 = normal ? 256 : 0;
  for (let stream = start(seed), end = numberAt(output, rows); output < end; output += 8) {
    let bits: u64;
    // Nearly every draw lies under the next layer up. A loop without calls keeps its numbers in registers.
    while (true) {
      stream += GOLDEN;
      bits = mixed(stream);
      const layer = layerOf(table, bits);
      const x = fractionOf(bits) * load<f64>(layer);
      if (x >= load<f64>(layer, 16)) break;
      store<f64>(output, signed(x, bits & signs));
      output += 8;
      if (output === end) return;
    }
    store<f64>(output, signed(underCurve(table, bits), bits & signs));
  }
}

/** Turns normal draws into gamma ones of rate 1 and a shape of at least 1, by the method of Marsaglia and Tsang. */
export function gammaDraws(seed: f64, shape: f64, rows: i32, output: usize): void {
  const middle = shape - 1.0 / 3;
  const spread = 1 / Math.sqrt(9 * middle);
  for (let stream = start(seed), end = numberAt(output, rows); output < end; ) {
    const z = load<f64>(output);
    const root = 1 + spread * z;
    const cube = root * root * root;
    const square = z * z;
    stream += GOLDEN;
    const u = fractionOf(mixed(stream));
    // The log of the chance to accept is at least −z⁴ / (108 middle min(1, root)), so few draws need logarithms.
    const sure = (1 - u) * (108 * middle) * (root + 1 - abs(root - 1)) > 2 * square * square;
    if (sure || (root > 0 && Math.log(u) < square / 2 + middle * (1 - cube + Math.log(cube)))) {
      store<f64>(output, middle * cube);
      output += 8;
    } else {
      const bits = nextBits();
      store<f64>(output, signed(underCurve(BELL, bits), bits));
    }
  }
}
