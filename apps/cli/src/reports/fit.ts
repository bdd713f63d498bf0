import { amount, figure, rowCount } from "@densitas/io";
import type { FitReport } from "@densitas/schemas";
import { bayesText } from "./bayes.ts";
import { goodnessText, verdictText } from "./goodness.ts";
import { estimateCells, filledTable, intervalHeading, parametersText } from "./parameters.ts";
import { inWords, rankingText } from "./ranking.ts";
import { sketchText } from "./sketch.ts";
import { type Lines, paragraphs, wrapped } from "./text.ts";

/** "gamma (shape 4.008, rate 0.05443)" */
function modelText({ title, params, intervals }: FitReport): string {
  const values = Object.entries(params).flatMap(([name, value]) =>
    typeof value === "number" ? [`${name} ${estimateCells(value, intervals?.[name])[0]}`] : [],
  );
  return values.length > 0 ? `${title} (${values.join(", ")})` : title;
}

function withArticle(title: string): string {
  return /^(mixture|histogram)\b/.test(title) ? `a ${title}` : title;
}

function answerText(report: FitReport): Lines {
  const { columns, n, censored, ranking = [], goodnessOfFit } = report;
  const rows = `${rowCount(n)}${censored ? `, ${amount(censored)} of them censored` : ""}`;
  const subject = `${columns.length > 6 ? `${columns.length} columns` : inWords(columns)} (${rows})`;
  const chosen = ranking.length > 1;
  const rivals = ranking.slice(1).flatMap(({ close, title }) => (close ? [withArticle(title)] : []));
  return [
    `${chosen ? `The best of ${ranking.length} models` : "The model"} for ${subject} is ${withArticle(modelText(report))}.`,
    goodnessOfFit ? verdictText(goodnessOfFit, chosen) : "",
    rivals.length > 0 ? `The data cannot tell it from ${inWords(rivals, "or")}.` : "",
  ].flatMap((sentence) => wrapped(sentence));
}

function quantilesText(report: FitReport): Lines {
  const rows = (report.quantiles ?? []).map(({ p, value, interval, observed }) => [
    `${figure(100 * p, 12)}%`,
    ...estimateCells(value, interval),
    observed === undefined ? "" : estimateCells(observed, interval)[0],
  ]);
  return rows.length > 0
    ? filledTable([["quantile", "estimate", intervalHeading(report), "in the data"], ...rows])
    : [];
}

function criteriaText({ logLikelihood, aic, bic }: FitReport): Lines {
  const figures = Object.entries({ "log-likelihood": logLikelihood, AIC: aic, BIC: bic });
  const known = figures.flatMap(([name, value]) => (typeof value === "number" ? [`${name} ${value.toFixed(2)}`] : []));
  return known.length > 0 ? [`  ${known.join(", ")}`] : [];
}

/** The answer in plain words, then the numbers behind it. */
export function fitText(report: FitReport): Lines {
  const { goodnessOfFit, sketch } = report;
  return paragraphs(
    answerText(report),
    quantilesText(report),
    report.bayes ? bayesText(report, report.bayes) : parametersText(report),
    criteriaText(report),
    goodnessOfFit && goodnessText(goodnessOfFit),
    sketch && sketchText(sketch),
    ...rankingText(report),
  );
}
