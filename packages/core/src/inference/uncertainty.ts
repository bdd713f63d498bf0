import type { Summary } from "@densitas/schemas";
import type { Data } from "../data/convert.ts";
import { filterRows, type Sample, totalWeight } from "../data/sample.ts";
import { tallySample } from "../data/tally.ts";
import type { FitOptions } from "../data/training.ts";
import type { Distribution } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import type { Family, ParameterValues } from "../families/family.ts";
import { RANGES } from "../families/parameters.ts";
import { studentT } from "../families/student-t.ts";
import { likelihoodOf, summaryLogLikelihood } from "../likelihood/likelihood.ts";
import { mle } from "../likelihood/mle.ts";
import { unlessRefused } from "../likelihood/refusals.ts";
import { freeParameters } from "../likelihood/search.ts";
import { standardNormalQuantile } from "../numeric/standard-normal.ts";
import { informationAxes, observedBend, quadraticDeviance, scoreBend } from "./information.ts";
import { limitCutoff } from "./limit.ts";
import { type Cutoffs, type Interval, profileInterval, type Quantity } from "./profile.ts";
import { oneColumn } from "./rows.ts";
import { smoothQuantile } from "./smooth-quantile.ts";
import { type Peak, surfaceOf } from "./surface.ts";
import { thinnedInRuns } from "./thin.ts";

/** How sure a maximum-likelihood fit is. Each answer costs time only when asked for. */
export interface Uncertainty<Params extends ParameterValues = ParameterValues> {
  readonly model: Distribution<Params>;
  /** From the observed information. Fixed parameters have none, nor have those at an end of the data or of their range. */
  standardErrors(): Partial<Params>;
  /** The profile likelihood interval of each estimated parameter. */
  intervals(level?: number): { [Name in keyof Params]?: Interval };
  /** The profile likelihood interval of a quantile. */
  quantileInterval(p: number, level?: number): Interval;
}

/** What is known about the rows and the parameters. */
export interface UncertaintyOptions<Params> extends FitOptions {
  readonly fix?: Partial<Params>;
}

/** From this many rows on, a likelihood with a kink at each row counts as smooth. */
const SMOOTH_FROM = 2000;

function checkInside(name: string, value: number): void {
  if (!(value > 0 && value < 1))
    throw new DensitasError("out-of-range", `${name} must lie between 0 and 1, not ${value}`);
}

/**
 * With other parameters to estimate, the χ² cutoff is too low in small samples. n log(1 + t² / ν) is exact for a normal
 * mean, and −2 log α · n / ν for an end of the uniform or the Pareto, where ν = n − (parameters − 1).
 * A family with a limit keeps χ²: it refuses the samples at that limit, whose intervals would miss most often.
 */
function cutoffsAt(level: number, { events, free, family }: Peak): Cutoffs {
  checkInside("the level", level);
  const df = Math.max(1, events - free.length + 1);
  const [n, tail] = [df + free.length - 1, (1 - level) / 2];
  const t = (): number => studentT({ df, location: 0, scale: 1 }).quantile(tail);
  return {
    regular:
      free.length > 1 && !family.definition.limit ? n * Math.log1p(t() ** 2 / df) : standardNormalQuantile(tail) ** 2,
    wall: (-2 * Math.log1p(-level) * n) / df,
  };
}

function quantileOf({ family, params }: Peak, p: number): Quantity {
  const { formulas } = family.definition;
  const valid = (at: ParameterValues): boolean => !family.definition.conflict?.(at);
  if (family.discrete) return { of: (at) => smoothQuantile(formulas(at), p), range: RANGES.real };
  const [low, high] = [0, 1].map(formulas(params).quantile);
  const moving = Object.values(family.definition.parameters).some(({ end }) => end);
  const range = moving || low !== 0 ? RANGES.real : high === 1 ? RANGES.probability : RANGES.positive;
  return { of: (at) => (valid(at) ? formulas(at).quantile(p) : Number.NaN), range };
}

/** The shape of the likelihood is read around `shape`. `rows` are needed only where it has a kink. */
function uncertaintyFrom(peak: Peak, rows?: Sample, shape: Peak = peak): Uncertainty {
  const { family, params, free } = peak;
  const { parameters } = family.definition;
  const plain = surfaceOf(shape);
  const kinked = free.some((name) => parameters[name].kinked);
  const axes = informationAxes(shape, plain, rows && kinked ? scoreBend(shape, plain, rows) : observedBend(plain));
  // Thinned rows have too few kinks to trace a large sample's likelihood, which is a parabola by then.
  const deviance = kinked && peak.events > SMOOTH_FROM ? quadraticDeviance(axes) : plain.deviance;
  const surface = { ...plain, deviance, paramsAt: surfaceOf(peak).paramsAt };
  const interval = (quantity: Quantity, level: number): Interval =>
    profileInterval(surface, axes, quantity, cutoffsAt(level, peak));
  const parameterInterval = (name: string, level: number): Interval => {
    const quantity = { of: (at: ParameterValues) => at[name], range: RANGES[parameters[name].range] };
    const [low, high] = interval(quantity, level);
    if (name !== family.definition.limit?.parameter || high === Infinity) return [low, high];
    const regular = limitCutoff(surface, axes, free.indexOf(name), level);
    return [low, profileInterval(surface, axes, quantity, { regular, wall: regular })[1]];
  };
  const standardError = (at: number): number => {
    const length = Math.hypot(...axes.map((axis) => axis[at]));
    if (!surface.relative[at]) return length;
    const [below, above] = [-1e-5, 1e-5].map((step) =>
      surface.paramsAt(free.map((_, other) => (other === at ? step : 0))),
    );
    return (length * (above[free[at]] - below[free[at]])) / 2e-5;
  };
  return {
    model: family(params),
    standardErrors: () =>
      Object.fromEntries(
        free
          .map((name, at) => [name, surface.ways[at] ? Number.NaN : standardError(at)])
          .filter(([, error]) => Number.isFinite(error)),
      ),
    intervals: (level = 0.95) => Object.fromEntries(free.map((name) => [name, parameterInterval(name, level)])),
    quantileInterval(p, level = 0.95) {
      checkInside("a probability", p);
      const [low, high] = interval(quantileOf(peak, p), level);
      return family.discrete ? [Math.max(0, Math.ceil(low)), Math.max(0, Math.ceil(high))] : [low, high];
    },
  };
}

/** The uncertainty of the parameters that maximise the likelihood of these usable rows. */
export function sampleUncertainty(
  family: Family,
  params: ParameterValues,
  sample: Sample,
  fix: Partial<ParameterValues>,
): Uncertainty {
  const free = freeParameters(family.definition, fix);
  const {
    columns: [lower],
    upper,
  } = sample;
  const events = totalWeight(upper ? filterRows(sample, (row) => upper[row] - lower[row] < Infinity) : sample);
  const exact = !upper && !family.discrete && family.definition.sufficient !== undefined;
  const rows = exact ? sample : thinnedInRuns(sample);
  const likelihood = likelihoodOf(family, rows);
  const peak = { family, params, free, events: events || totalWeight(sample), logLikelihood: likelihood.at };
  if (rows.size === sample.size || exact) return uncertaintyFrom(peak, rows);
  // Thinned rows peak a hair away from all rows. Their shape is carried over to the true peak.
  const nearby = unlessRefused(() => likelihood.maximize(fix, params).params) ?? params;
  return uncertaintyFrom(peak, rows, { ...peak, params: nearby });
}

/** The same for rows of weight `n` of which only the family's summary is left. */
export function summaryUncertainty(
  family: Family,
  params: ParameterValues,
  summary: Summary,
  n: number,
  fix: Partial<ParameterValues>,
): Uncertainty {
  // Counts of many distinct values are as costly as rows, and are thinned like them.
  if (summary.kind === "counts" && summary.values.length > 2) {
    const [values, weights] = [Float64Array.from(summary.values, Number), Float64Array.from(summary.weights)];
    return sampleUncertainty(family, params, tallySample({ values, weights }), fix);
  }
  const logLikelihood = summaryLogLikelihood(family.definition, summary);
  return uncertaintyFrom({ family, params, free: freeParameters(family.definition, fix), events: n, logLikelihood });
}

/** Fits a family by maximum likelihood, and tells how sure the parameters and quantiles are. */
export function uncertainty<Params extends ParameterValues>(
  family: Family<Params>,
  data: Data,
  { fix = {}, ...options }: UncertaintyOptions<NoInfer<Params>> = {},
): Uncertainty<Params> {
  const sample = oneColumn(data, options);
  const { model } = mle(family, { fix }).fit(sample);
  return sampleUncertainty(family as unknown as Family, model.params, sample, fix) as Uncertainty<Params>;
}
