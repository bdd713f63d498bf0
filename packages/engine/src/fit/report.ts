import { DensitasError } from "@densitas/core";
import { filterRows, totalWeight } from "@densitas/core/internal";
import type { FitReport, Job } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { fitGallery } from "../pictures/fit.ts";
import { densityFile } from "../saving/model-file.ts";
import type { Fitted } from "./fitted.ts";
import { addGoodnessOfFit } from "./goodness.ts";
import { addIntervals, addObservedQuantiles } from "./inference.ts";
import { componentMedians, titleOf } from "./mixtures.ts";
import { addPosterior } from "./posterior.ts";
import { addRanking } from "./ranking.ts";
import { addRounding } from "./rounding.ts";
import { addSketch } from "./sketch.ts";

/** What the user asked to be reported. */
export type Asked = Pick<Job<"fit">, "quantiles" | "level" | "diagnostics">;

/** Adds its part to the report on a fit, where it applies. */
export type FitStep = (
  report: FitReport,
  fitted: Fitted,
  asked: Asked,
  context: JobContext,
) => FitReport | Promise<FitReport>;

const addCriteria: FitStep = (report, { fit: { logLikelihood, parameterCount }, n }) => {
  if (logLikelihood === undefined || parameterCount === undefined) return { ...report, logLikelihood };
  return {
    ...report,
    logLikelihood,
    aic: 2 * parameterCount - 2 * logLikelihood,
    bic: parameterCount * Math.log(n) - 2 * logLikelihood,
  };
};

const addQuantiles: FitStep = (report, { fit: { model } }, { quantiles }) => {
  if (quantiles.length === 0) return report;
  const { quantile } = model;
  if (!quantile)
    throw new DensitasError(
      "invalid-option",
      `--quantile does not apply: this ${report.model} model has no quantiles`,
      { option: "quantiles" },
    );
  return { ...report, quantiles: quantiles.map((p) => ({ p, value: quantile(p) })) };
};

/** Shares given as weights would pass for a sample of one row. */
const addWeightNote: FitStep = (report, { sample, n }) => {
  if (!sample?.weights || n > 1.001 || sample.size < 3) return report;
  const message =
    "The weights add up to one row or less. They count as frequencies, so intervals and the ranking need them as counts.";
  return { ...report, notes: [...report.notes, { code: "small-weights", message }] };
};

const STEPS: readonly FitStep[] = [
  addWeightNote,
  addCriteria,
  addQuantiles,
  addIntervals,
  addPosterior,
  addRounding,
  addObservedQuantiles,
  addGoodnessOfFit,
  addRanking,
  addSketch,
];

function censoredWeight({ sample }: Fitted): number | undefined {
  const upper = sample?.upper;
  return upper && totalWeight(filterRows(sample, (row) => sample.columns[0][row] < upper[row]));
}

/** The report on a fitted density, and its model file. */
export async function fitOutcome(
  fitted: Fitted,
  asked: Asked & { weights?: string },
  context: JobContext,
): Promise<Outcome<FitReport>> {
  const { entry, settings, fit, variables, n, summary } = fitted;
  let report: FitReport = {
    kind: "fit",
    model: entry.name,
    title: titleOf(settings, fit.model),
    columns: variables.map(({ name }) => name),
    n,
    censored: censoredWeight(fitted),
    params: { ...fit.model.params },
    componentMedians: componentMedians(settings, fit.model),
    fixed: settings.fix && Object.keys(settings.fix),
    level: asked.level,
    notes: [...fitted.notes, ...fit.notes],
  };
  for (const step of STEPS) report = await step(report, fitted, asked, context);
  return {
    report,
    gallery: fitGallery(fitted, report),
    withQuantiles: (quantiles) => fitOutcome(fitted, { ...asked, quantiles, diagnostics: false }, context),
    // Made on demand, since a model that holds its rows is costly to write out.
    get model() {
      return densityFile(fit.model, variables, { settings, n, weights: asked.weights, summary });
    },
  };
}
