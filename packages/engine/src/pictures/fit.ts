import { once, others, tallyOf, toSample } from "@densitas/core/internal";
import type { Axis, FitReport } from "@densitas/schemas";
import { type Fitted, numericRows } from "../fit/fitted.ts";
import { ignoredColumns } from "../fit/ignored.ts";
import { isBayesFit } from "../fit/posterior.ts";
import { finiteTally, valueAxis } from "./axes.ts";
import { contourChart } from "./contours.ts";
import { type Curve, categoryChart, densityChart } from "./density.ts";
import { cdfChart, quantileChart } from "./distribution.ts";
import { beliefChart, likelihoodChart } from "./parameters.ts";
import { type Gallery, gallery, namedAxes, type Picture } from "./picture.ts";

const RUNNERS_UP = 2;
const MOST_BELIEFS = 6;

/** The fitted density, then the runners-up of its ranking. */
function curvesOf(fitted: Fitted, report: FitReport): Curve[] {
  const { fit, contest } = fitted;
  if (isBayesFit(fit)) return [{ name: "predictive", model: fit.model }];
  const rivals = (contest?.ranked ?? []).map((each, index) => ({
    name: report.ranking?.[index].title ?? each.settings.model,
    model: each.fit.model,
  }));
  return [{ name: report.title, model: fit.model }, ...rivals.slice(1, 1 + RUNNERS_UP)];
}

function axisOf({ sample, variables: [{ name }], fit: { model } }: Fitted): Axis {
  const rows = sample ?? toSample(model.draw?.(2000) ?? [0]);
  return valueAxis(name, rows.upper ? finiteTally(rows.columns[0], rows.upper) : tallyOf(rows), model.discrete);
}

function oneVariable(fitted: Fitted, report: FitReport): (Picture | undefined)[] {
  const { model } = fitted.fit;
  const { quantile } = model;
  const rows = numericRows(fitted);
  const [axis, curves] = [once(() => axisOf(fitted)), once(() => curvesOf(fitted, report))];
  const marked = report.quantiles?.map(({ value }) => value) ?? [];
  const density: Picture = ["density", () => densityChart(axis(), curves(), rows, marked)];
  const cdf: Picture | undefined = model.cdf && ["cdf", () => cdfChart(axis(), curves(), rows, marked)];
  return [
    ...(rows?.upper ? [cdf, density] : [density, cdf]),
    rows && quantile && ["qq", () => quantileChart(axis(), quantile, rows)],
  ];
}

function parameterPictures(fitted: Fitted, { intervals, bayes }: FitReport): Picture[] {
  const { fit } = fitted;
  const { family } = fitted.entry;
  if (!isBayesFit(fit))
    return family && intervals ? [["likelihood", () => likelihoodChart(family, fitted, intervals)]] : [];
  return (bayes?.estimates ?? [])
    .slice(0, MOST_BELIEFS)
    .map(({ name, maximumLikelihood: maximum }, index) => [
      `posterior-${name}`,
      () => beliefChart(fit, Object.keys(fit.posterior.marginals())[index], name, maximum),
    ]);
}

/** The pictures of a fitted density. */
export function fitGallery(fitted: Fitted, report: FitReport): Gallery {
  const { variables, sample } = fitted;
  const { model } = fitted.fit;
  // The first columns that the model uses stand in for axes that are not named.
  const axes = (names: readonly string[] = []): number[] =>
    [...new Set([...namedAxes(names, variables), ...others(variables.length, ignoredColumns(model)), 0, 1])].slice(
      0,
      2,
    );
  const contours: Picture = ["contours", (names) => contourChart(model, variables, axes(names), sample)];
  const categories: Picture = ["density", () => categoryChart(variables[0], model)];
  const main = variables.length > 1 ? [contours] : variables[0].categories ? [categories] : oneVariable(fitted, report);
  const parameters = parameterPictures(fitted, report);
  return report.bayes ? gallery(main[0], ...parameters, ...main.slice(1)) : gallery(...main, ...parameters);
}
