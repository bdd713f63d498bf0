// Numbers as people read them, for the terminal and the page alike.

/** A number to about this many digits, in plain form where that is short. */
export function figure(value: number | null | undefined, digits = 5): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e15)) return Number(value.toPrecision(digits)).toExponential();
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** A count or total weight, with its thousands set apart. */
export function amount(value: number): string {
  return figure(value, 7).replace(/^\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 row", "1,200 rows". */
export function rowCount(count: number): string {
  return `${amount(count)} ${count === 1 ? "row" : "rows"}`;
}

/** A share to a tenth of a percent. */
export function percent(share: number | null): string {
  if (share === null) return "–";
  // Rounding must not claim all or none.
  const tenths = Math.round(1000 * share);
  return share > 0 && tenths === 0 ? "<0.1%" : share < 1 && tenths === 1000 ? ">99.9%" : `${(tenths / 10).toFixed(1)}%`;
}
