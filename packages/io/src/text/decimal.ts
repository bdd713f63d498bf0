// Every power of ten up to 1e22 is a double.
const powers = /* @__PURE__ */ Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** a b - fl(a b), exactly, by Dekker's splitting of each factor into two halves. */
export function productError(a: number, b: number, product: number): number {
  const aSpread = 134_217_729 * a;
  const bSpread = 134_217_729 * b;
  const aHigh = aSpread - (aSpread - a);
  const bHigh = bSpread - (bSpread - b);
  return aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/**
 * The double nearest to (high 10^lowDigits + low) 10^exponent, or NaN where these few operations cannot prove which
 * that is. Up to 2^53 one rounded operation on exact operands gives it; beyond, twice the precision does.
 */
export function decimalValue(high: number, low: number, lowDigits: number, exponent: number): number {
  if (lowDigits > 15 || exponent < -22 || exponent > 22) return Number.NaN;
  const shifted = high * powers[lowDigits];
  const digits = shifted + low;
  if (digits < 2 ** 53) return exponent < 0 ? digits / powers[-exponent] : digits * powers[exponent];
  if (exponent > 0) return Number.NaN;
  const lost = low - (digits - shifted) + productError(high, powers[lowDigits], shifted);
  const divisor = powers[-exponent];
  const quotient = digits / divisor;
  const product = quotient * divisor;
  const correction = (digits - product - productError(quotient, divisor, product) + lost) / divisor;
  const value = quotient + correction * (1 + 1e-9);
  return value === quotient + correction * (1 - 1e-9) ? value : Number.NaN;
}
