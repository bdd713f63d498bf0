// The k-th least of some keys, from counts of those below trial values. Counting is done in vectors and moves
// nothing, so it is several times quicker than selection.
import { both, numberAt, secondLanes } from "../../lanes/block";

const MOST_TRIALS = 16;

function countAtMost(keys: usize, end: usize, trial: f64): i32 {
  const trials = both(trial);
  let counts = i64x2.splat(0);
  do {
    counts = i64x2.sub(counts, i64x2.add(f64x2.le(v128.load(keys), trials), f64x2.le(v128.load(keys, 16), trials)));
    keys += 32;
  } while (keys < end);
  return i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 2);
}

/** The greatest key that is at most the limit; 0 for none. */
function greatest(keys: usize, end: usize, limit: f64): f64 {
  const limits = both(limit);
  let most = f64x2.splat(0);
  do {
    const a = v128.load(keys);
    const b = v128.load(keys, 16);
    most = f64x2.pmax(most, f64x2.pmax(v128.and(a, f64x2.le(a, limits)), v128.and(b, f64x2.le(b, limits))));
    keys += 32;
  } while (keys < end);
  return f64x2.extract_lane(f64x2.pmax(most, secondLanes(most, most)), 0);
}

/** The k-th least of keys that are not negative, or −1 where ties or a very uneven spread hide it. Pads the keys. */
export function bisect(keys: usize, count: i32, k: i32): f64 {
  const end = numberAt(keys, count);
  v128.store(end, f64x2.splat(NaN));
  v128.store(end, f64x2.splat(NaN), 16);
  let low = 0.0;
  let high = greatest(keys, end, Infinity);
  if (count <= k) return high;
  let below = 0;
  let within = count;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    // As if the keys between the ends were spread evenly.
    const trial = low + (high - low) * ((<f64>(k - below) + 0.5) / <f64>(within - below + 1));
    const found = countAtMost(keys, end, trial);
    if (found === k) return greatest(keys, end, trial);
    if (found < k) {
      low = trial;
      below = found;
    } else {
      high = trial;
      within = found;
    }
  }
  return -1;
}
