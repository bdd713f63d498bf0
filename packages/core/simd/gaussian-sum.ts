import { addProduct, laneSum, span } from "./lanes/block";
import { exp } from "./lanes/elementary";

/** A block whose largest term is e⁻⁴⁵ of the largest so far cannot show in the sum. */
const NEGLIGIBLE = -45.0;

/**
 * Adds Σ exp(logWeight − distance / 2) over a block to a running sum, which is held at `total` as
 * two numbers: its largest exponent, and the sum divided by the exponential of that. Overwrites the
 * distances. The padding of `logWeights` must be −∞.
 */
export function addGaussians(distances: usize, rows: i32, logWeights: usize, total: usize): void {
  const end = span(rows);
  const minusHalf = f64x2.splat(-0.5);
  let first = f64x2.splat(-Infinity);
  let second = first;
  for (let at: usize = 0; at < end; at += 32) {
    const a = addProduct(v128.load(logWeights + at), minusHalf, v128.load(distances + at));
    const b = addProduct(v128.load(logWeights + at, 16), minusHalf, v128.load(distances + at, 16));
    v128.store(distances + at, a);
    v128.store(distances + at, b, 16);
    first = f64x2.pmax(first, a);
    second = f64x2.pmax(second, b);
  }
  first = f64x2.pmax(first, second);
  const highest = max(f64x2.extract_lane(first, 0), f64x2.extract_lane(first, 1));
  const earlier = load<f64>(total);
  if (!(highest - earlier > NEGLIGIBLE)) return;
  const peak = max(earlier, highest);
  const peaks = f64x2.splat(peak);
  let sums = f64x2.splat(0);
  for (let at: usize = 0; at < end; at += 16) sums = f64x2.add(sums, exp(f64x2.sub(v128.load(distances + at), peaks)));
  store<f64>(total, peak);
  store<f64>(total, load<f64>(total, 8) * f64x2.extract_lane(exp(f64x2.splat(earlier - peak)), 0) + laneSum(sums), 8);
}
