import { DensitasError, type Estimator, type Fit, type Sample, type Summary } from "@densitas/core";
import type { Settings, Skipped } from "@densitas/schemas";
import { type EntryFor, findModel, modelsFor } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import type { Learned } from "./fitted.ts";
import { fitLearned } from "./learn.ts";
import { componentCount } from "./title.ts";

/** A model that was fitted by maximum likelihood, to be ranked. */
export interface Candidate {
  readonly entry: EntryFor<"density">;
  /** With the method that the user asked for. */
  readonly settings: Settings;
  readonly estimator: Estimator;
  readonly fit: Fit & Required<Pick<Fit, "logLikelihood" | "parameterCount">>;
  readonly summary?: Summary;
}

/** The same settings under maximum likelihood. */
export function plainSettings({ method: _method, prior: _prior, ...plain }: Settings): Settings {
  return plain;
}

/** The error to give where no model fits: one about the data says more than one about an option. */
function likeliestCause(faults: readonly DensitasError[], given: Settings): DensitasError {
  const cause = faults.find(({ code }) => code !== "invalid-option");
  if (cause) return cause;
  const names = Object.keys({ ...given.fix, ...given.prior }).join(", ");
  if (faults.length < 2 || !names)
    return faults[0] ?? new DensitasError("unsupported", "no model applies to these columns");
  return new DensitasError(
    "invalid-option",
    `no model takes these values of ${names}; choose one with --model to see why`,
  );
}

/** Fits every model that the catalog offers for these rows, and says why the others could not be. */
export function fitCandidates(
  learned: Learned & { readonly sample: Sample },
  given: Settings,
  { catalog, onProgress }: JobContext,
): { candidates: Candidate[]; skipped: Skipped[] } {
  const offered = modelsFor(catalog, "density").flatMap((entry) => entry.candidates?.(learned.sample) ?? []);
  const [candidates, skipped, faults]: [Candidate[], Skipped[], DensitasError[]] = [[], [], []];
  offered.forEach((offer, index) => {
    onProgress?.({ stage: `Fitting ${offer.model}`, share: index / offered.length });
    const settings = { ...offer, ...given, model: offer.model };
    try {
      const entry = findModel(catalog, settings, "density");
      // This refuses a method, prior or fixed parameter that the model does not have.
      entry.density(settings);
      const estimator = entry.density(plainSettings(settings));
      const { fit, summary } = fitLearned(estimator, learned);
      const { model, logLikelihood, parameterCount } = fit;
      if (model.improper || logLikelihood === undefined || parameterCount === undefined) return;
      if (componentCount(model) === 1 && offered.length > 1 && !given.components) {
        throw new DensitasError("no-estimate", "a second component does not pay for its parameters");
      }
      candidates.push({ entry, settings, estimator, fit: { ...fit, logLikelihood, parameterCount }, summary });
    } catch (error) {
      if (!(error instanceof DensitasError)) throw error;
      faults.push(error);
      skipped.push({ model: offer.model, code: error.code, reason: error.message });
    }
  });
  if (candidates.length === 0) throw likeliestCause(faults, given);
  // Of a model that is offered in several forms, one reason is enough, and none where another form was fitted.
  const untold = ({ model }: Skipped, index: number): boolean =>
    skipped.findIndex((other) => other.model === model) === index &&
    !candidates.some(({ entry }) => entry.name === model);
  return { candidates, skipped: skipped.filter(untold) };
}
