import { addProduct, both, laneSum, span, splatAt } from "./lanes/block";
import { exp } from "./lanes/elementary";

/** The polynomial that equals 2ʳ at the Chebyshev points of −½ ≤ r ≤ ½, and is within 6e-11 between them. */
const POWER_SERIES = memory.data<f64>([
  0.9999999999595622, 0.6931471805568341, 0.24022651213495422, 0.055504109063177154, 0.009618025613598036,
  0.0013333478480888061, 0.00015469729140704658, 1.5303699001378845e-5,
]);
/** log₂ e; the least power that is taken; and 1.5 × 2⁵², which rounds what it is added to. */
const CONSTANTS = memory.data<f64>([1.4426950408889634, -1000.0, 6755399441055744.0]);

/** eˣ for x ≤ 0, within 6e-11 or 1e-301, in half the steps of the exact one. */
function roughExp(x: v128): v128 {
  const power = f64x2.pmax(f64x2.mul(x, splatAt(CONSTANTS, 0)), splatAt(CONSTANTS, 1));
  const rounded = f64x2.add(power, splatAt(CONSTANTS, 2));
  const r = f64x2.sub(power, f64x2.sub(rounded, splatAt(CONSTANTS, 2)));
  const square = f64x2.mul(r, r);
  let sum = addProduct(splatAt(POWER_SERIES, 6), splatAt(POWER_SERIES, 7), r);
  sum = addProduct(addProduct(splatAt(POWER_SERIES, 4), splatAt(POWER_SERIES, 5), r), sum, square);
  sum = addProduct(addProduct(splatAt(POWER_SERIES, 2), splatAt(POWER_SERIES, 3), r), sum, square);
  sum = addProduct(addProduct(splatAt(POWER_SERIES, 0), splatAt(POWER_SERIES, 1), r), sum, square);
  return i64x2.add(sum, i64x2.shl(rounded, 52));
}

/**
 * Adds Σ exp(logWeight − distance / 2) over a block to a running sum, which is held at `total` as two numbers: its
 * largest exponent, and the sum divided by the exponential of that. Terms whose exponent is more than `depth` below
 * the largest so far are dropped. Overwrites the distances. The padding of `logWeights` must be −∞.
 */
export function addGaussians(distances: usize, rows: i32, logWeights: usize, depth: f64, total: usize): void {
  const earlier = load<f64>(total);
  const least = both(earlier - depth);
  const minusHalf = both(-0.5);
  let first = f64x2.splat(earlier);
  let second = first;
  // The exponents that matter are packed at the front, without a branch.
  let kept = distances;
  for (let at: usize = 0, end = span(rows); at < end; at += 32) {
    const a = addProduct(v128.load(logWeights + at), minusHalf, v128.load(distances + at));
    const b = addProduct(v128.load(logWeights + at, 16), minusHalf, v128.load(distances + at, 16));
    v128.store(kept, a);
    kept += (<usize>v128.any_true(f64x2.ge(a, least))) << 4;
    v128.store(kept, b);
    kept += (<usize>v128.any_true(f64x2.ge(b, least))) << 4;
    first = f64x2.pmax(first, a);
    second = f64x2.pmax(second, b);
  }
  if (kept === distances) return;
  first = f64x2.pmax(first, second);
  const peak = max(f64x2.extract_lane(first, 0), f64x2.extract_lane(first, 1));
  const peaks = both(peak);
  let sums = f64x2.splat(0);
  for (let at = distances; at < kept; at += 16) sums = f64x2.add(sums, roughExp(f64x2.sub(v128.load(at), peaks)));
  const rescale = peak > earlier ? f64x2.extract_lane(exp(f64x2.splat(earlier - peak)), 0) : 1;
  store<f64>(total, peak);
  store<f64>(total, load<f64>(total, 8) * rescale + laneSum(sums), 8);
}
