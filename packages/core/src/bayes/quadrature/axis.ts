/** A rising map from the whole line onto the range of a parameter. */
export interface Axis {
  /** Infinite at and beyond the ends of the range. */
  toFree(value: number): number;
  fromFree(free: number): number;
  /** log (d value / d free) */
  logSlope(free: number): number;
}

function softPlus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
}

/** The axis of a range: plain for the whole line, by the log of the distance from one end, or by logits between two. */
export function axisBetween(low: number, high: number): Axis {
  const logAbove = (value: number): number => Math.log(Math.max(0, value - low));
  const logBelow = (value: number): number => Math.log(Math.max(0, high - value));
  if (low === -Infinity && high === Infinity)
    return { toFree: (value) => value, fromFree: (x) => x, logSlope: () => 0 };
  if (high === Infinity) return { toFree: logAbove, fromFree: (x) => low + Math.exp(x), logSlope: (x) => x };
  if (low === -Infinity) {
    return { toFree: (value) => -logBelow(value), fromFree: (x) => high - Math.exp(-x), logSlope: (x) => -x };
  }
  return {
    toFree: (value) => logAbove(value) - logBelow(value),
    fromFree: (x) => (x < 0 ? low + (high - low) / (1 + Math.exp(-x)) : high - (high - low) / (1 + Math.exp(x))),
    logSlope: (x) => Math.log(high - low) - softPlus(x) - softPlus(-x),
  };
}
