// exp and log from a table of 256 steps in each power of two, and a short series for the rest of the way.
import { addProduct, numberAt, pairFrom, ROUNDER, splatAt } from "./block";

const STEPS = 256;
/** The bits of a double below those that count steps. */
const FINE_BITS = 44;
/** The step nearest to √½. */
const ROOT_HALF = 0.70703125;

// Constants are read from memory: V8 would otherwise rebuild each vector from integers on every use.
const CONSTANTS = memory.data<f64>([
  1.0,
  ROUNDER,
  1.4426950408889634 * 256,
  0.6931471803691238 / 256,
  1.9082149292705877e-10 / 256,
  -708.0,
  709.783,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  2.2250738585072014e-308,
  4.4e307,
  4503599627370496.0,
  4503599627371519.0,
  0.6931471805599453,
  2.0 / 3,
  2.0 / 5,
]);
enum Constant {
  One,
  Rounder,
  StepsPerUnit,
  StepHigh,
  StepLow,
  ExpLowest,
  ExpHighest,
  Half,
  Sixth,
  TwentyFourth,
  LogLowest,
  LogHighest,
  TwoTo52,
  TwoTo52AndBias,
  LogTwo,
  TwoThirds,
  TwoFifths,
}
/** As bits: what takes √½ to 1, and the same with half a step for rounding. */
const LIFTS = memory.data<u64>([0x0009600000000000, 0x0009680000000000]);

/** 2 to the power step / 256, less the bits of the step, which exp adds along with the exponent. */
const POWERS = memory.data(STEPS * 8, 16);
/** The log of each step from √½ to √2. */
const LOGARITHMS = memory.data(STEPS * 8, 16);
for (let step = 0; step < STEPS; step++) {
  const bits = (<u64>step) << FINE_BITS;
  store<u64>(numberAt(POWERS, step), reinterpret<u64>(Math.exp((<f64>step * Math.LN2) / STEPS)) - bits);
  store<f64>(numberAt(LOGARITHMS, step), Math.log(reinterpret<f64>(reinterpret<u64>(ROOT_HALF) + bits)));
}

function constant(name: Constant): v128 {
  return splatAt(CONSTANTS, name);
}

/** The entries that the lowest byte of each lane picks. */
function entries(table: usize, steps: v128): v128 {
  return pairFrom(numberAt(table, i8x16.extract_lane_u(steps, 0)), numberAt(table, i8x16.extract_lane_u(steps, 8)));
}

/** eˣ = 2 to the power n / 256, times eʳ with |r| ≤ ln 2 / 512, within 2 ulp. Gives 0 below −708. */
export function exp(value: v128): v128 {
  const lowest = constant(Constant.ExpLowest);
  const rounder = constant(Constant.Rounder);
  const x = f64x2.pmin(value, constant(Constant.ExpHighest));
  const rounded = addProduct(rounder, x, constant(Constant.StepsPerUnit));
  const n = f64x2.sub(rounded, rounder);
  const r = f64x2.sub(
    f64x2.sub(x, f64x2.mul(n, constant(Constant.StepHigh))),
    f64x2.mul(n, constant(Constant.StepLow)),
  );
  const square = f64x2.mul(r, r);
  const start = addProduct(constant(Constant.Half), constant(Constant.Sixth), r);
  const series = addProduct(r, square, addProduct(start, constant(Constant.TwentyFourth), square));
  const power = i64x2.add(entries(POWERS, rounded), i64x2.shl(rounded, FINE_BITS));
  return v128.andnot(f64x2.mul(power, f64x2.add(constant(Constant.One), series)), f64x2.lt(value, lowest));
}

/** log x = log c + 2 atanh((x − c) / (x + c)), where c is the step nearest to x, within 3 ulp. */
function tableLog(x: v128): v128 {
  // c = 2ⁿ m with √½ ≤ m < √2: the lowest byte of `steps` picks m, and the rest is n with its bias.
  const steps = i64x2.shr_u(i64x2.add(x, splatAt(LIFTS, 1)), FINE_BITS);
  const c = i64x2.sub(i64x2.shl(steps, FINE_BITS), splatAt(LIFTS, 0));
  const n = f64x2.sub(v128.or(i64x2.shr_u(steps, 8), constant(Constant.TwoTo52)), constant(Constant.TwoTo52AndBias));
  const s = f64x2.div(f64x2.sub(x, c), f64x2.add(x, c));
  const square = f64x2.mul(s, s);
  const series = addProduct(constant(Constant.TwoThirds), constant(Constant.TwoFifths), square);
  const rest = addProduct(f64x2.add(s, s), f64x2.mul(s, square), series);
  return f64x2.add(addProduct(entries(LOGARITHMS, steps), n, constant(Constant.LogTwo)), rest);
}

/** Whether the table of logs covers each lane. */
function covers(x: v128): v128 {
  return v128.and(f64x2.ge(x, constant(Constant.LogLowest)), f64x2.le(x, constant(Constant.LogHighest)));
}

/** The log of any numbers. A lane that the table covers keeps its result, whatever the other lane holds. */
export function log(x: v128): v128 {
  if (i64x2.all_true(covers(x))) return tableLog(x);
  const slow = f64x2(Math.log(f64x2.extract_lane(x, 0)), Math.log(f64x2.extract_lane(x, 1)));
  return v128.bitselect(tableLog(x), slow, covers(x));
}

/** log(1 + x), with the rounding of 1 + x put back. */
export function log1p(x: v128): v128 {
  const one = constant(Constant.One);
  const sum = f64x2.add(one, x);
  const lost = f64x2.div(f64x2.sub(x, f64x2.sub(sum, one)), sum);
  return f64x2.add(log(sum), v128.and(lost, f64x2.eq(lost, lost)));
}
