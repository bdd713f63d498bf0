import type { Summary, Variable } from "@densitas/schemas";
import type { Sample } from "../../data/sample.ts";
import { DensitasError } from "../../errors.ts";
import type { Family, ParameterValues } from "../../families/family.ts";
import { SUPPORTS } from "../../families/support.ts";
import { likelihoodOf, summaryLogLikelihood } from "../../likelihood/likelihood.ts";
import { innerEnds, LimitError, unlessRefused } from "../../likelihood/refusals.ts";
import { firstGuess, imputed, roughShape, scatteredRows } from "../../likelihood/start.ts";
import { once } from "../../once.ts";
import { asCounts, asParts } from "../../summaries/summary.ts";
import { condense, MOST_ROWS } from "./condense.ts";

/** A family with some of its parameters known. */
export interface Model {
  readonly family: Family;
  readonly fix: ParameterValues;
}

/** Rows, as far as a posterior needs them. */
export interface Observed {
  readonly weight: number;
  /** The highest lower end and the lowest upper end of the rows, which the support must reach. */
  readonly floor: number;
  readonly ceiling: number;
  /** Some of the values. Under heavy tails, each cluster of them can be a peak for a location. */
  readonly landmarks?: readonly number[];
  /** The log-likelihood. */
  at(params: ParameterValues): number;
  /** Where that is costly, a close and cheap likeness of it. */
  readonly likeness?: (params: ParameterValues) => number;
  /** The maximum-likelihood parameters, kept short of a limit. Refuses where there are none. */
  centre(): ParameterValues;
}

/** From here a parameter with a limit, such as the t's df, hardly changes the distribution. */
const NEARLY_LIMIT = 30;

function centreOf({ family, fix }: Model, maximize: (fix: ParameterValues) => ParameterValues): () => ParameterValues {
  const name = family.definition.limit?.parameter;
  return once(() => {
    try {
      const params = maximize(fix);
      if (!name || name in fix || params[name] <= NEARLY_LIMIT) return params;
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
    return maximize({ ...fix, [name as string]: NEARLY_LIMIT });
  });
}

/** These rows, which may be censored. */
export function observedRows(model: Model, sample: Sample): Observed {
  const { family, fix } = model;
  const { sufficient, support } = family.definition;
  const { weight, at, maximize } = likelihoodOf(family, sample, fix);
  const best = (known: ParameterValues): ParameterValues => {
    try {
      return maximize(known).params;
    } catch (error) {
      // A likelihood with a flat top still has a place and a scale.
      if (!(error instanceof DensitasError && error.code === "no-convergence")) throw error;
      return firstGuess(family.definition, imputed(sample, SUPPORTS[support]), known);
    }
  };
  const costly = sample.size > MOST_ROWS && (sample.upper || !sufficient || family.discrete);
  const few = costly
    ? likelihoodOf(family, condense(sample, roughShape(imputed(sample, SUPPORTS[support])).centre), fix)
    : undefined;
  return {
    weight,
    ...innerEnds(sample),
    at,
    landmarks: [...imputed(scatteredRows(sample, 40), SUPPORTS[support]).columns[0]],
    likeness: few?.at,
    centre: centreOf(model, best),
  };
}

function extentOf(summary: Summary): Pick<Observed, "weight" | "floor" | "ceiling"> {
  if (!("min" in summary)) return extentOf(asParts(summary).parts[0].summary);
  return { weight: summary.weight, floor: [summary.max].flat()[0], ceiling: [summary.min].flat()[0] };
}

/** Rows with this summary: the family's own, or the counts of their values. */
export function observedSummary(model: Model, summary: Summary, variables?: readonly Variable[]): Observed {
  const { sufficient } = model.family.definition;
  if (!sufficient || summary.kind === "counts") {
    const { values, weights } = asCounts(summary);
    const columns = [Float64Array.from(values, Number)];
    return observedRows(model, { columns, weights: Float64Array.from(weights), size: values.length, variables });
  }
  const centre = centreOf(model, (known) => sufficient.maximize(summary, known, variables).params);
  return { ...extentOf(summary), at: summaryLogLikelihood(model.family.definition, summary, variables), centre };
}

/** The most rows of one value that an independent prior can take. */
export const TIED_ROWS = 2;

/** Whether so many values are equal that they drive the spread toward 0 further than a prior holds it back. */
export function isTied({ family }: Model, rows: Observed): boolean {
  return !family.discrete && rows.weight > TIED_ROWS && !unlessRefused(rows.centre);
}
