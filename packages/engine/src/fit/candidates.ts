import { DensitasError, type Estimator, type Fit, type Sample, type Summary } from "@densitas/core";
import { checkSupport } from "@densitas/core/internal";
import type { Settings, Skipped } from "@densitas/schemas";
import { type EntryFor, findModel, modelsFor } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import { fixedValues, type Learned, type LearnedRows, plainSettings } from "./fitted.ts";
import { fitLearned } from "./learn.ts";
import { componentCount } from "./mixtures.ts";

/** A model that was fitted by maximum likelihood, to be ranked. */
export interface Candidate {
  readonly entry: EntryFor<"density">;
  /** With the method that the user asked for. */
  readonly settings: Settings;
  readonly estimator: Estimator;
  readonly fit: Fit & Required<Pick<Fit, "logLikelihood" | "parameterCount">>;
  readonly summary?: Summary;
}

/** Fits a model by maximum likelihood. Refuses one whose likelihood does not compare with others'. */
export function fitCandidate(entry: EntryFor<"density">, settings: Settings, learned: Learned): Candidate {
  const estimator = entry.density(plainSettings(settings));
  const { fit, summary } = fitLearned(estimator, learned);
  const { model, logLikelihood, parameterCount } = fit;
  if (model.improper || logLikelihood === undefined || parameterCount === undefined) {
    throw new DensitasError("unsupported", `${entry.name} has no BIC`);
  }
  return { entry, settings, estimator, fit: { ...fit, logLikelihood, parameterCount }, summary };
}

/** Far below 1 a beta is a gamma, and only the units would decide between them. */
function checkNearOne({ columns: [lower], upper = lower }: Sample): void {
  if (upper.some((value) => value > 0.001)) return;
  throw new DensitasError("unsupported", "the values lie so far below 1 that it is the same as a gamma");
}

/** The error to give where no model fits: one about the data says more than one about an option. */
function likeliestCause(faults: readonly DensitasError[], given: Settings): DensitasError {
  const cause = faults.find(({ code }) => code !== "invalid-option");
  if (cause) return cause;
  const names = Object.keys({ ...given.fix, ...given.prior }).join(", ");
  const takers = faults[0]?.message.match(/^(--\S+) does not apply to .*, but to (.*)$/);
  if (takers && !names) {
    return new DensitasError(
      "invalid-option",
      `${takers[1]} needs --model: it applies to ${takers[2]}`,
      faults[0].place,
    );
  }
  if (faults.length === 0) return new DensitasError("unsupported", "no model applies to these columns");
  if (faults.length === 1 || !names) return faults[0];
  const message = `no model takes ${names} as given; name one with --model to see its parameters`;
  return new DensitasError("invalid-option", message, { option: given.fix ? "fix" : "prior" });
}

/** Fits every model that the catalog offers for a sample to `rows`, which stand for it, and says why others could not be. */
export function fitCandidates(
  learned: LearnedRows,
  rows: Sample,
  given: Settings,
  { catalog, onProgress }: JobContext,
): { candidates: Candidate[]; skipped: Skipped[] } {
  const { sample, variables } = learned;
  const named = variables.some(({ categories }) => categories);
  const offered = modelsFor(catalog, "density").flatMap((entry) =>
    named && entry.family && variables.length === 1 ? [] : (entry.candidates?.(sample) ?? []),
  );
  const [candidates, skipped, faults]: [Candidate[], Skipped[], DensitasError[]] = [[], [], []];
  offered.forEach((offer, index) => {
    onProgress?.({ stage: `Fitting ${offer.model}`, share: index / offered.length });
    const settings = { ...given, ...offer };
    try {
      if (given.scale && given.scale !== settings.scale) return;
      const entry = findModel(catalog, settings, "density");
      // This refuses a method, prior or fixed parameter that the model does not have.
      const { censoring } = entry.density(settings);
      // The sample itself is checked, so that a message names the user's own row.
      if (entry.family && (censoring || !sample.upper))
        checkSupport(entry.family.definition, sample, fixedValues(settings));
      if (entry.name === "beta" && !given.fix && !given.prior) checkNearOne(sample);
      const candidate = fitCandidate(entry, settings, { ...learned, sample: rows });
      // A mixture of one is a family that is ranked already, unless the options have ruled that out.
      if (
        componentCount(settings, candidate.fit.model) === 1 &&
        candidates.some(({ entry }) => entry.name !== "mixture")
      ) {
        const collapsed = candidate.fit.notes.some(({ code }) => code === "collapsed-component");
        const reason = collapsed
          ? "a second component collapses onto tied values; if those mark missing ones, name them with --missing"
          : "a second component does not pay for its parameters";
        throw new DensitasError("no-estimate", reason);
      }
      candidates.push(candidate);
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
