import type { Formulas } from "../families/family.ts";

/** The quantile of counts with its steps joined by lines, which a search can follow. Its ceiling is the quantile. */
export function smoothQuantile({ quantile, cdf, logDensity }: Formulas, p: number): number {
  const count = quantile(p);
  return count - 1 + Math.min(1, Math.max(1e-9, (p - cdf(count - 1)) / Math.exp(logDensity(count))));
}
