import type { Summary, Variable } from "@densitas/schemas";
import type { ClassEstimator } from "../classify/class-model.ts";
import type { Sample } from "../data/sample.ts";
import { type Distribution, defineDensity } from "../density/density.ts";
import { pointScorer, type Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { familyEstimator } from "../likelihood/family-estimator.ts";
import type { HasMaximumLikelihood } from "../likelihood/mle.ts";
import { draws, type Random, randomSource, type Seed } from "../numeric/random.ts";
import { checkParameters, type Parameter } from "./parameters.ts";

/** Parameter values by name. */
export type ParameterValues = Readonly<Record<string, number>>;

/** The formulas of one member of a family. Each takes any number, inside the support or not. */
export interface Formulas {
  logDensity(x: number): number;
  cdf(x: number): number;
  survival(x: number): number;
  quantile(p: number): number;
  readonly mean: number;
  readonly variance: number;
  /** A quicker way to draw than the quantile of a uniform number. */
  sampler?(random: Random): () => number;
  /** A quicker way to many log densities than one by one. */
  readonly scorer?: Scorer;
}

/** The parameters at the maximum of the likelihood, and its height. */
export interface Maximum<Params> {
  readonly params: Params;
  readonly logLikelihood: number;
}

/** All that is particular to a family of one variable. */
export interface FamilyDefinition<Params extends ParameterValues> {
  readonly name: string;
  /** What it models, in a few words, for help texts and forms. */
  readonly description: string;
  readonly parameters: { readonly [Name in keyof Params]: Parameter };
  /** What is wrong with parameters that are each in range, if anything. */
  conflict?(params: Params): string | undefined;
  formulas(params: Params): Formulas;
  /** The fit, from statistics that merge. */
  readonly sufficient: {
    summarize(sample: Sample): Summary;
    maximize(summary: Summary, fix: Partial<Params>, variables?: readonly Variable[]): Maximum<Params>;
  };
  /** How to fit all classes at once, where that is better than each alone. */
  classes?(): ClassEstimator;
}

/** A family of distributions. Called with parameters, it gives that member. */
export interface Family<Params extends ParameterValues = ParameterValues>
  extends HasMaximumLikelihood<Distribution<Params>, Params> {
  (params: Params): Distribution<Params>;
  readonly definition: FamilyDefinition<Params>;
}

function member<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  params: Params,
): Distribution<Params> {
  checkParameters(definition, params, "invalid-parameter", "all");
  const conflict = definition.conflict?.(params);
  if (conflict) throw new DensitasError("invalid-parameter", `${definition.name}: ${conflict}`);
  const { sampler, scorer, logDensity, quantile, ...formulas } = definition.formulas(params);
  return defineDensity({
    kind: definition.name,
    dimension: 1,
    params: { ...params },
    ...formulas,
    logDensity,
    scorer: scorer ?? pointScorer(1, (point) => logDensity(point[0])),
    quantile(p: number): number {
      if (!(p >= 0 && p <= 1)) throw new DensitasError("out-of-range", `a probability must lie from 0 to 1, not ${p}`);
      return quantile(p);
    },
    draw(count: number, seed?: Seed): Float64Array {
      const random = randomSource(seed);
      return draws(count, sampler?.(random) ?? (() => quantile(random() || 0.5)));
    },
  });
}

/** Makes a family from its definition: its distributions, their checks and their estimator. */
export function defineFamily<Params extends ParameterValues>(definition: FamilyDefinition<Params>): Family<Params> {
  const family: Family<Params> = Object.assign((params: Params) => member(definition, params), {
    definition,
    maximumLikelihood: ({ fix = {} }) => familyEstimator(family, fix),
  });
  return family;
}
