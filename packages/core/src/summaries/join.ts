/** Joins a list by key, combining the values that share one. */
export function joinByKey<Key, Value>(
  entries: readonly (readonly [Key, Value])[],
  combine: (a: Value, b: Value) => Value,
): Map<Key, Value> {
  const joined = new Map<Key, Value>();
  for (const [key, value] of entries) {
    const earlier = joined.get(key);
    joined.set(key, earlier === undefined ? value : combine(earlier, value));
  }
  return joined;
}
