/** Fails the law unless the condition holds. */
export function demand(condition: unknown, fault: string): void {
  if (!condition) throw new Error(fault);
}

/** Demands the same numbers, to within a tolerance that is relative for those above 1. NaN equals nothing. */
export function demandClose(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number,
  what: string,
): void {
  demand(actual.length === expected.length, `${what} gives ${actual.length} numbers, not ${expected.length}`);
  for (let at = 0; at < expected.length; at++) {
    const gap =
      actual[at] === expected[at] ? 0 : Math.abs(actual[at] - expected[at]) / Math.max(1, Math.abs(expected[at]));
    if (!(gap <= tolerance)) throw new Error(`${what} gives ${actual[at]}, not ${expected[at]}`);
  }
}
