import { amount, figure } from "@densitas/io";
import type { GoodnessOfFit } from "@densitas/schemas";
import { type Lines, table, wrapped } from "./text.ts";

const GAP_NAMES: Partial<Record<GoodnessOfFit["method"], string>> = {
  "kaplan-meier": "gap to the Kaplan-Meier curve",
  turnbull: "gap to the Turnbull curve",
};

function pText(pValue: number, rounds?: number): string {
  if (rounds !== undefined && pValue <= 1 / (rounds + 1)) return `p < ${figure(Math.ceil(1000 / rounds) / 1000)}`;
  return pValue < 1e-4 ? "p < 0.0001" : `p = ${figure(pValue, 2)}`;
}

/** Whether the model fits, in a sentence. `chosen` is set where it is the best of several. */
export function verdictText({ verdict, largestGap, ad }: GoodnessOfFit, chosen: boolean): string {
  if (verdict === "fits") return "The tests find no sign of misfit.";
  const gap = `its cumulative probabilities are off by up to ${figure(100 * largestGap, 2)} percentage points`;
  if (verdict === "doubtful") return `The fit is doubtful: ${gap}, which chance seldom gives.`;
  const advice = chosen && ad ? " To assume no shape, use --model parzen." : "";
  return `${chosen ? "Even this best model" : "It"} does not fit: ${gap}, and the tests reject it. The intervals hold only for a model that fits.${advice}`;
}

/** The tests, and how their p-values were found. */
export function goodnessText({
  ks,
  ad,
  largestGap,
  chiSquared,
  method,
  rounds,
  drawn,
  subsample,
}: GoodnessOfFit): Lines {
  const rows = [
    [GAP_NAMES[method] ?? "Kolmogorov-Smirnov", figure(ks.statistic, 3), pText(ks.pValue, rounds)],
    ad && ["Anderson-Darling", figure(ad.statistic, 3), pText(ad.pValue, rounds)],
    chiSquared && [`chi-squared, ${chiSquared.df} df`, figure(chiSquared.statistic, 3), pText(chiSquared.pValue)],
  ].filter((row) => row !== undefined);
  const scaled = drawn ? `, scaled from ${amount(drawn)} values each` : "";
  const part = subsample ? `, on ${amount(subsample)} rows drawn at random` : "";
  return [
    ...wrapped(`Tests of fit (${rounds} rounds of a bootstrap${scaled}${part})`),
    ...table(rows, 3),
    ...(method === "rounded" && ks.statistic > 1.1 * largestGap
      ? ["  Rounding swells these statistics; the p-values allow for it."]
      : []),
  ];
}
