import type { Cells, Data } from "../data/convert.ts";
import type { DataRecord } from "../data/records.ts";
import { type Distribution, defineDensity } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import { familyEstimator } from "../likelihood/family-estimator.ts";
import type { HasMaximumLikelihood } from "../likelihood/mle.ts";
import { randomSource, type Seed } from "../numeric/random.ts";
import { drawsOf, scorerOf } from "./bulk.ts";
import { type FamilyDefinition, logTailOf, type ParameterValues } from "./definition.ts";
import { checkParameters } from "./parameters.ts";
import { SUPPORTS } from "./support.ts";

export type { FamilyDefinition, Formulas, Maximum, ParameterValues } from "./definition.ts";

/** One distribution of a family. */
export interface Member<Params extends ParameterValues = ParameterValues> extends Distribution<Params> {
  /** log P(X ≤ x), finite even where the probability underflows. */
  logCdf(x: number): number;
  /** log P(X > x), likewise. */
  logSurvival(x: number): number;
}

/** A family of distributions. Called with parameters, it gives that member. */
export interface Family<Params extends ParameterValues = ParameterValues>
  extends HasMaximumLikelihood<Member<Params>, Params> {
  (params: Params): Member<Params>;
  readonly definition: FamilyDefinition<Params>;
  /** Whether its members give probabilities of whole numbers, not densities. */
  readonly discrete: boolean;
}

/** Refuses a probability that is not one. */
export function checkProbability(p: number): void {
  if (!(p >= 0 && p <= 1)) throw new DensitasError("out-of-range", `a probability must lie from 0 to 1, not ${p}`);
}

function member<Params extends ParameterValues>(
  { definition, discrete }: Family<Params>,
  params: Params,
): Member<Params> {
  checkParameters(definition, params, "invalid-parameter", "all");
  const conflict = definition.conflict?.(params);
  if (conflict) throw new DensitasError("invalid-parameter", `${definition.name}: ${conflict}`);
  const formulas = definition.formulas(params);
  const { logDensity, cdf, survival, quantile, mean, variance } = formulas;
  const density: Member<Params> = defineDensity({
    kind: definition.name,
    dimension: 1,
    params: { ...params },
    discrete,
    mean,
    variance,
    cdf,
    survival,
    logCdf: logTailOf(formulas, false),
    logSurvival: logTailOf(formulas, true),
    scorer: scorerOf(formulas, discrete),
    logDensity(x: number | Cells | DataRecord): number {
      if (typeof x !== "number") return density.logDensities([x] as Data)[0];
      return Number.isFinite(x) ? logDensity(x) : -Math.abs(x);
    },
    quantile(p: number): number {
      checkProbability(p);
      return quantile(p);
    },
    draw: (count: number, seed?: Seed) => drawsOf(formulas, SUPPORTS[definition.support], count, randomSource(seed)),
  });
  return density;
}

/** Makes a family from its definition: its distributions, their checks and their estimator. */
export function defineFamily<Params extends ParameterValues>(definition: FamilyDefinition<Params>): Family<Params> {
  const family: Family<Params> = Object.assign((params: Params) => member(family, params), {
    definition,
    discrete: SUPPORTS[definition.support].whole === true,
    maximumLikelihood: ({ fix = {} }) => familyEstimator(family, fix),
  });
  return family;
}
