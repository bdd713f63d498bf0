import type { FitReport } from "@densitas/schemas";
import { figure, type Lines, paragraphs, rowCount, table } from "./text.ts";

function parameterRows(name: string, value: unknown): string[][] {
  if (!Array.isArray(value)) return [[name, typeof value === "number" ? figure(value) : JSON.stringify(value)]];
  if (!Array.isArray(value[0])) return [[name, ...value.map((cell) => figure(cell))]];
  return value.flatMap((row, index) => parameterRows(index === 0 ? name : "", row));
}

export function fitText(report: FitReport): Lines {
  const { model, columns, n, params, logLikelihood, aic, bic, quantiles } = report;
  return paragraphs(
    [`${columns.join(", ")}: ${model}, fitted to ${rowCount(n)}`],
    table(Object.entries(params).flatMap(([name, value]) => parameterRows(name, value))),
    quantiles && table(quantiles.map(({ p, value }) => [`quantile ${p}`, figure(value)])),
    bic !== undefined && [`Log-likelihood ${figure(logLikelihood, 7)}, AIC ${figure(aic, 7)}, BIC ${figure(bic, 7)}`],
  );
}
