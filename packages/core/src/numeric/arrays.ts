/** 0, 1, …, count − 1 */
export function range(count: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index < count; index++) indices.push(index);
  return indices;
}

/** The sum of the values. */
export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** Σ aᵢ bᵢ */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

/** The items at these indices. */
export function pick<Item>(items: readonly Item[], indices: readonly number[]): Item[] {
  return indices.map((index) => items[index]);
}

/** The indices below `count` that are not among `excluded`. */
export function others(count: number, excluded: readonly number[]): number[] {
  const skipped = new Set(excluded);
  return range(count).filter((index) => !skipped.has(index));
}

/** The values at these rows. */
export function gather(values: ArrayLike<number>, rows: ArrayLike<number>): Float64Array {
  const into = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) into[index] = values[rows[index]];
  return into;
}
