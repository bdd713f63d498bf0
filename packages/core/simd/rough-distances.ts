// Squared distances between points rounded to 16-bit whole numbers: eight products an instruction, and no
// rounding error. Points lie in groups of 8: their 8 squared lengths, then for each pair of columns the
// pair of each point. A query is its pairs in order.

/** Writes |p|² − 2 p·q of 8 points. */
function storeGroup(output: usize, group: usize, first: v128, second: v128): void {
  v128.store(output, i32x4.sub(v128.load(group), i32x4.shl(first, 1)));
  v128.store(output, i32x4.sub(v128.load(group, 16), i32x4.shl(second, 1)), 16);
}

/** |p|² − 2 p·q for every point p and four queries q: all the points for the first query, then for the next. */
export function roughDistances(points: usize, groups: i32, pairs: i32, queries: usize, output: usize): void {
  const queryBytes = (<usize>pairs) << 2;
  const rowBytes = (<usize>groups) << 5;
  for (const end = output + rowBytes; output < end; output += 32) {
    const group = points;
    let a0 = i32x4.splat(0);
    let a1 = a0;
    let b0 = a0;
    let b1 = a0;
    let c0 = a0;
    let c1 = a0;
    let d0 = a0;
    let d1 = a0;
    points += 32;
    for (let at = queries, last = queries + queryBytes; at < last; at += 4, points += 32) {
      const first = v128.load(points);
      const second = v128.load(points, 16);
      let pair = v128.load32_splat(at);
      a0 = i32x4.add(a0, i32x4.dot_i16x8_s(first, pair));
      a1 = i32x4.add(a1, i32x4.dot_i16x8_s(second, pair));
      pair = v128.load32_splat(at + queryBytes);
      b0 = i32x4.add(b0, i32x4.dot_i16x8_s(first, pair));
      b1 = i32x4.add(b1, i32x4.dot_i16x8_s(second, pair));
      pair = v128.load32_splat(at + 2 * queryBytes);
      c0 = i32x4.add(c0, i32x4.dot_i16x8_s(first, pair));
      c1 = i32x4.add(c1, i32x4.dot_i16x8_s(second, pair));
      pair = v128.load32_splat(at + 3 * queryBytes);
      d0 = i32x4.add(d0, i32x4.dot_i16x8_s(first, pair));
      d1 = i32x4.add(d1, i32x4.dot_i16x8_s(second, pair));
    }
    storeGroup(output, group, a0, a1);
    storeGroup(output + rowBytes, group, b0, b1);
    storeGroup(output + 2 * rowBytes, group, c0, c1);
    storeGroup(output + 3 * rowBytes, group, d0, d1);
  }
}

/** The first index from `from` whose 32-bit value is at most the limit; `count` or more if none is. Reads 7 values past the end. */
export function nextAtMost(values: usize, from: i32, count: i32, limit: i32): i32 {
  const limits = i32x4.splat(limit);
  for (; from < count; from += 8) {
    const at = values + ((<usize>from) << 2);
    const beyond = i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(at), limits), i32x4.gt_s(v128.load(at, 16), limits));
    const within = i16x8.bitmask(beyond) ^ 255;
    if (within !== 0) return from + ctz(within);
  }
  return count;
}
