import type { Note, Summary, Variable } from "@densitas/schemas";
import type { ClassEstimator } from "../classify/class-model.ts";
import type { Sample } from "../data/sample.ts";
import type { Scorer } from "../density/scorer.ts";
import type { Slopes } from "../numeric/optimize.ts";
import type { Random } from "../numeric/random.ts";
import type { Lane, VectorFormula } from "../vector/lanes.ts";
import type { RandomLanes } from "../vector/random-lanes.ts";
import type { Member } from "./family.ts";
import type { Parameter } from "./parameters.ts";
import type { SUPPORTS } from "./support.ts";

/** Parameter values by name. */
export type ParameterValues = Readonly<Record<string, number>>;

/** The formulas of one member of a family. Each takes any number, inside the support or not. */
export interface Formulas {
  logDensity(x: number): number;
  cdf(x: number): number;
  survival(x: number): number;
  /** By default the log of the cdf, which is −∞ where that underflows. */
  logCdf?(x: number): number;
  logSurvival?(x: number): number;
  quantile(p: number): number;
  readonly mean: number;
  readonly variance: number;
  /** A quicker way to draw than the quantile of a uniform number. */
  sampler?(random: Random): () => number;
  /** The quickest way to draw: a formula of whole columns of random numbers. */
  draws?(lanes: RandomLanes): Lane;
  /** The log density on whole columns. Where it gives no finite number, `logDensity` is asked. */
  readonly vector?: VectorFormula;
  /** A vector loop of the family's own, in place of `vector`. */
  readonly scorer?: Scorer;
}

/** The parameters at the maximum of the likelihood, and its height. */
export interface Maximum<Params> {
  readonly params: Params;
  readonly logLikelihood: number;
  readonly notes?: readonly Note[];
}

/** The family that another becomes as one parameter grows without end. */
export interface Limit {
  readonly parameter: string;
  readonly family: string;
}

/** All that is particular to a family of one variable. What follows `formulas` only makes fits quicker or surer. */
export interface FamilyDefinition<Params extends ParameterValues> {
  readonly name: string;
  /** What it models, in a few words, for help texts and forms. */
  readonly description: string;
  readonly support: keyof typeof SUPPORTS;
  readonly parameters: { readonly [Name in keyof Params]: Parameter };
  /** What is wrong with parameters that are each in range, if anything. */
  conflict?(params: Params): string | undefined;
  formulas(params: Params): Formulas;
  /** The fit of uncensored rows from statistics that merge, with any parameters fixed, or all. */
  readonly sufficient?: {
    /** Set where the summary, or its part "values", is of the values as they are, and so shows any outside the support. */
    readonly ofValues?: boolean;
    summarize(sample: Sample): Summary;
    maximize(summary: Summary, fix: Partial<Params>, variables?: readonly Variable[]): Maximum<Params>;
  };
  /** A fit of the family's own. It may refuse, or give undefined to leave a case to the shared optimiser. */
  fit?(sample: Sample, fix: Partial<Params>): Maximum<Params> | undefined;
  /** Where the optimiser starts on uncensored rows; by default, from the median and the spread about it. */
  start?(sample: Sample, fix: Partial<Params>): Partial<Params>;
  /** Further starts, where the likelihood of these uncensored rows can have several peaks. The highest is taken. */
  peaks?(sample: Sample, fix: Partial<Params>): Params[];
  /**
   * The mean log density of uncensored rows and its derivatives, in the order of `parameters`: by a location
   * in units of the scale, and by the log of any other.
   */
  slopes?(sample: Sample, params: Params): Slopes;
  readonly limit?: Limit;
  /** Set where it takes a column of categories: gives the fitted member as a distribution of their codes. */
  overCategories?(member: Member<Params>, variables?: readonly Variable[]): Member<Params>;
  /** How to fit all classes at once, where that is better than each alone. */
  classes?(): ClassEstimator;
}

/** The four tail formulas from the log of either tail. */
export function fromLogTail(
  logTail: (x: number, upper: boolean) => number,
): Required<Pick<Formulas, "cdf" | "survival" | "logCdf" | "logSurvival">> {
  return {
    cdf: (x) => Math.exp(logTail(x, false)),
    survival: (x) => Math.exp(logTail(x, true)),
    logCdf: (x) => logTail(x, false),
    logSurvival: (x) => logTail(x, true),
  };
}

/** The log of a tail, from the formula for it where there is one. */
export function logTailOf({ cdf, survival, logCdf, logSurvival }: Formulas, upper: boolean): (x: number) => number {
  const [tail, other] = upper ? [survival, cdf] : [cdf, survival];
  const logOfTail = (x: number): number => {
    const share = tail(x);
    return share < 0.9 ? Math.log(share) : Math.log1p(0 - other(x));
  };
  return (upper ? logSurvival : logCdf) ?? logOfTail;
}
