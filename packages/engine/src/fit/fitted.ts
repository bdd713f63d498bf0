import type { Estimator, Fit, Note, Sample, Summary, Variable } from "@densitas/core";
import type { Settings, Skipped } from "@densitas/schemas";
import type { EntryFor } from "../catalog/catalog.ts";

/** What was learned from the rows of a density. */
export interface Learned {
  readonly variables: readonly Variable[];
  /** Total weight of all the rows. */
  readonly n: number;
  /** Of all the rows, where the estimator has sufficient statistics. */
  readonly summary?: Summary;
  /** The usable rows; absent after `update` and `merge`. */
  readonly sample?: Sample;
  /** The ranges that the rows were rounded from, where the likelihood is that of these. */
  readonly cells?: Sample;
  /** Whether `sample` is only a seeded sample of the rows. */
  readonly sampled?: boolean;
  readonly notes: readonly Note[];
}

/** The same, straight from a table. */
export interface LearnedRows extends Learned {
  readonly sample: Sample;
}

/** A fitted density, with all that a report on it may need. */
export interface Fitted extends Learned {
  readonly entry: EntryFor<"density">;
  /** Those of the model that was fitted; never `auto`. */
  readonly settings: Settings;
  readonly estimator: Estimator;
  readonly fit: Fit;
  /** Set where the model was chosen from several. */
  readonly contest?: Contest;
}

/** The models from which one was chosen. */
export interface Contest {
  /** Their maximum-likelihood fits, best first. */
  readonly ranked: readonly { readonly settings: Settings; readonly fit: Fit; readonly bic: number }[];
  readonly skipped: Skipped[];
  /** The width of the cells on which they were compared, if they were. */
  readonly step?: number;
}

/** The rows, where they are at hand and are numbers of one variable. */
export function numericRows({ sample, variables }: Learned): Sample | undefined {
  return variables.length === 1 && !variables[0].categories ? sample : undefined;
}

/** The rows whose likelihood is fitted. */
export function fittedRows({ cells, sample }: Learned): Sample | undefined {
  return cells ?? sample;
}

/** The known parameters of a family of one variable. */
export function fixedValues({ fix = {} }: Settings): Record<string, number> {
  return fix as Record<string, number>;
}

/** The same settings under maximum likelihood. */
export function plainSettings({ method: _method, prior: _prior, ...plain }: Settings): Settings {
  return plain;
}
