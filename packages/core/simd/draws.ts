// Columns of random numbers. Each call runs its own SplitMix64 stream from a seed in [0, 1), whatever came before.
// biome-ignore-all lint/correctness/noPrecisionLoss: the constants are 64-bit integers here.
import { nextNotFinite } from "./checks";
import { addProduct, both, held, numberAt, pairFrom, span } from "./lanes/block";

let state: u64 = 0;

// Ziggurats (Marsaglia and Tsang): 1,024 layers of equal area under a curve, each as its half-width and its floor.
const LAYERS = 1024;
const BELL = memory.data((LAYERS + 1) * 16, 16);
const SLOPE = memory.data((LAYERS + 1) * 16, 16);
/** What takes the bit above those of the layer to the place of a sign. */
const SIGN_SHIFT = 53;
/** Where the lowest layers give way to the tails. */
const BELL_EDGE = 4.038849846109504;
const SLOPE_EDGE = 9.256164544265543;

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

const NEARLY_ONE = 0.9999999999999999;

/** The high 52 bits as a number strictly between 0 and 1. */
function fractionOf(bits: u64): f64 {
  return reinterpret<f64>((bits >> 12) | 0x3ff0000000000000) - NEARLY_ONE;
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
  return copysign(x, reinterpret<f64>(bits << SIGN_SHIFT));
}

/** Fills a column with random bits, its padding too. */
function randomBits(seed: f64, rows: i32, output: usize): void {
  let stream = start(seed);
  const end = output + span(rows);
  do {
    store<u64>(output, mixed(stream + GOLDEN));
    stream += 2 * GOLDEN;
    store<u64>(output, mixed(stream), 8);
    output += 16;
  } while (output < end);
}

/** `fractionOf` in both lanes, given its two constants. */
function fractionsOf(bits: v128, one: v128, nearlyOne: v128): v128 {
  return f64x2.sub(v128.or(i64x2.shr_u(bits, 12), one), nearlyOne);
}

export function uniformDraws(seed: f64, rows: i32, output: usize): void {
  randomBits(seed, rows, output);
  const one = both(1);
  const nearlyOne = both(NEARLY_ONE);
  for (const end = output + span(rows); output < end; output += 16) {
    v128.store(output, fractionsOf(v128.load(output), one, nearlyOne));
  }
}

/** Turns bits into draws, two at a time, as long as both lie under the next layer up. Gives the address where it stopped. */
function quickDraws(table: usize, signs: u64, at: usize, end: usize): usize {
  const one = both(1);
  const nearlyOne = both(NEARLY_ONE);
  const layers = held(i64x2.splat(LAYERS - 1));
  const sign = held(i64x2.splat(signs));
  for (; at < end; at += 16) {
    const bits = v128.load(at);
    const offsets = i64x2.shl(v128.and(bits, layers), 4);
    const first = table + i32x4.extract_lane(offsets, 0);
    const second = table + i32x4.extract_lane(offsets, 2);
    const x = f64x2.mul(fractionsOf(bits, one, nearlyOne), pairFrom(first, second));
    if (i64x2.bitmask(f64x2.ge(x, pairFrom(first + 16, second + 16)))) break;
    v128.store(at, v128.or(x, i64x2.shl(v128.and(bits, sign), SIGN_SHIFT)));
  }
  return at;
}

/** Standard normal draws, or else exponential ones of rate 1. */
export function zigguratDraws(seed: f64, normal: bool, rows: i32, output: usize): void {
  if (load<f64>(BELL) === 0) {
    stack(BELL, BELL_EDGE, 0.0002869639270833275, 0.001226324646353088);
    stack(SLOPE, SLOPE_EDGE, 9.552098997961006e-5, 0.0009796789906620208);
  }
  const table = normal ? BELL : SLOPE;
  const signs: u64 = normal ? LAYERS : 0;
  randomBits(seed, rows, output);
  for (let at = output, end = output + span(rows); ; ) {
    at = quickDraws(table, signs, at, end);
    if (at === end) return;
    for (const next = at + 16; at < next; at += 8) {
      const bits = load<u64>(at);
      store<f64>(at, signed(underCurve(table, bits), bits & signs));
    }
  }
}

/** With root = 1 + spread × z, a try gives middle × root³. Where that is surely accepted, writes it; else NaN. */
function sureGammas(normals: usize, uniforms: usize, end: usize, middle: f64, spread: f64, output: usize): void {
  const one = both(1);
  const middles = both(middle);
  const spreads = both(spread);
  const factor = both(108 * middle);
  for (let at: usize = 0; at < end; at += 16) {
    const z = v128.load(normals + at);
    const root = addProduct(one, spreads, z);
    const square = f64x2.mul(z, z);
    // The log of the chance to accept is at least −z⁴ / (108 middle min(1, root)), so few draws need logarithms.
    const room = f64x2.mul(f64x2.mul(f64x2.sub(one, v128.load(uniforms + at)), factor), f64x2.pmin(root, one));
    const draw = f64x2.mul(f64x2.mul(middles, root), f64x2.mul(root, root));
    v128.store(output + at, v128.or(draw, f64x2.le(room, f64x2.mul(square, square))));
  }
}

/** Gamma draws of rate 1 and a shape of at least 1, from normal and uniform ones, by the method of Marsaglia and Tsang. */
export function gammaDraws(seed: f64, shape: f64, normals: usize, uniforms: usize, rows: i32, output: usize): void {
  const middle = shape - 1.0 / 3;
  const spread = 1 / Math.sqrt(9 * middle);
  start(seed);
  sureGammas(normals, uniforms, span(rows), middle, spread, output);
  for (let row = nextNotFinite(output, 0, rows); row < rows; row = nextNotFinite(output, row + 1, rows)) {
    let z = load<f64>(numberAt(normals, row));
    let u = load<f64>(numberAt(uniforms, row));
    while (true) {
      const root = 1 + spread * z;
      const cube = root * root * root;
      if (root > 0 && Math.log(u) < (z * z) / 2 + middle * (1 - cube + Math.log(cube))) {
        store<f64>(numberAt(output, row), middle * cube);
        break;
      }
      const bits = nextBits();
      z = signed(underCurve(BELL, bits), bits);
      u = fractionOf(nextBits());
    }
  }
}
