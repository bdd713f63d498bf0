import type { Estimator, Fit, Note, Sample, Summary, Variable } from "@densitas/core";
import type { Settings } from "@densitas/schemas";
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
  /** Whether `sample` is only a seeded sample of the rows. */
  readonly sampled?: boolean;
  readonly notes: readonly Note[];
}

/** A fitted density, with all that a report on it may need. */
export interface Fitted extends Learned {
  readonly entry: EntryFor<"density">;
  /** Those of the model that was fitted; never `auto`. */
  readonly settings: Settings;
  readonly estimator: Estimator;
  readonly fit: Fit;
}
