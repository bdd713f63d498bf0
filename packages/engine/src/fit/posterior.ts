import { type BayesFit, credibleInterval, type Fit, type Variable } from "@densitas/core";
import { unlessRefused } from "@densitas/core/internal";
import type { FitReport } from "@densitas/schemas";
import { type Fitted, plainSettings } from "./fitted.ts";
import { fitLearned } from "./learn.ts";
import type { FitStep } from "./report.ts";

type Values = Readonly<Record<string, unknown>>;

/** Whether a fit carries a prior and a posterior. */
export function isBayesFit(fit: Fit): fit is BayesFit<Values> {
  return "posterior" in fit;
}

/** "mean[0]" as "mean" and "0". */
function split(name: string): [string, string?] {
  const at = name.indexOf("[");
  return at < 0 ? [name] : [name.slice(0, at), name.slice(at + 1, -1)];
}

/** The name of a marginal, with a column's name for its index. */
function marginalName(name: string, variables: readonly Variable[]): string {
  const [parameter, element] = split(name);
  return element === undefined || parameter === "probabilities"
    ? name
    : `${parameter}[${variables[Number(element)].name}]`;
}

/** What a marginal is about, among a family's parameters. */
function valueIn(params: Values, name: string): number | undefined {
  const [parameter, element] = split(name);
  if (element === undefined) return params[parameter] as number;
  if (parameter !== "sd") return (params[parameter] as Record<string, number>)[element];
  return Math.sqrt((params.covariance as number[][])[Number(element)][Number(element)]);
}

function maximumLikelihood(fitted: Fitted): Fit | undefined {
  return unlessRefused(() => fitLearned(fitted.entry.density(plainSettings(fitted.settings)), fitted).fit);
}

function isFiniteThroughout(value: unknown): boolean {
  return typeof value === "object" ? Object.values(value ?? {}).every(isFiniteThroughout) : Number.isFinite(value);
}

/** Adds the prior, the posterior and their intervals to the report on a Bayesian fit, whose `params` become the posterior means. */
export const addPosterior: FitStep = (report, fitted, { level }) => {
  const { fit, settings, variables } = fitted;
  if (!isBayesFit(fit)) return report;
  const { prior, posterior, model } = fit;
  const rival = maximumLikelihood(fitted);
  const shares = fit.priorShares();
  const [mean, mode] = [posterior.mean(), posterior.mode()];
  const estimates = Object.entries(posterior.marginals()).map(([name, marginal]) => ({
    name: marginalName(name, variables),
    mean: marginal.mean,
    sd: Math.sqrt(marginal.variance),
    median: marginal.quantile(0.5),
    interval: credibleInterval(marginal, level),
    maximumLikelihood: rival && valueIn(rival.model.params as Values, name),
    priorShare: shares[name],
  }));
  // The probabilities of categories go by the bare category, as those of maximum likelihood do.
  const byName = <Value>(value: (estimate: (typeof estimates)[number]) => Value): Record<string, Value> =>
    Object.fromEntries(
      estimates.map((estimate) => [estimate.name.replace(/^probabilities\[(.*)\]$/s, "$1"), value(estimate)]),
    );
  const notes: FitReport["notes"] = [
    ...report.notes,
    ...(rival?.notes ?? []).filter(({ code }) => code === "success-value"),
  ];
  const finite = isFiniteThroughout(mean);
  if (!finite)
    notes.push({
      code: "no-posterior-mean",
      message: "The posterior is so wide that it has no mean, so the estimate is its mode.",
    });
  return {
    ...report,
    // Named for the family, whatever form its predictive takes.
    title: report.model,
    params: { ...(finite ? mean : mode) },
    prior: { ...prior.params },
    posterior: { ...posterior.params },
    logEvidence: fit.logEvidence,
    standardErrors: byName(({ sd }) => sd),
    intervals: byName(({ interval }) => interval),
    quantiles: report.quantiles?.map((quantile) => ({
      ...quantile,
      interval: posterior.quantileInterval?.(quantile.p, level),
    })),
    bayes: {
      priorKind: prior.kind,
      posteriorKind: posterior.kind,
      weak: settings.prior === undefined,
      mode: { ...mode },
      estimates,
      predictive: { kind: model.kind, params: model.kind === "mixture-of" ? {} : { ...model.params } },
    },
    notes,
  };
};
