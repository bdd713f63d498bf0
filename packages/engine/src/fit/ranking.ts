import { DensitasError, type Sample, uniform } from "@densitas/core";
import {
  constantDataError,
  exactTallyOf,
  gridStep,
  isTestable,
  roundedLogLikelihood,
  type Tally,
  tallyOf,
  thinnedInRuns,
  tiesMatter,
  unlessRefused,
} from "@densitas/core/internal";
import type { Settings, Skipped } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import { type Candidate, fitCandidate, fitCandidates } from "./candidates.ts";
import { type Fitted, fixedValues, type Learned, type LearnedRows, numericRows } from "./fitted.ts";
import { fitLearned } from "./learn.ts";
import { titleOf } from "./mixtures.ts";
import type { FitStep } from "./report.ts";
import { roundingStep, withRoundedEnds } from "./rounded-ends.ts";

/** A lead in BIC below this is odds of less than 20 to 1. */
const DECISIVE = 6;
/** With more distinct values, each cell is so narrow that its probability is the density times its width. */
const MOST_CELLS = 20_000;
/** With more rows, the candidates are first compared on thinned ones. */
const MOST_ROWS = 20_000;
/** Those that then lie within this of the best BIC are fitted to all the rows. */
const FINAL_MARGIN = 100;

type Placed = Candidate & { readonly bic: number };

/** The width of the cells on which the candidates must be compared: where masses meet densities, or rounding is coarse. */
function commonStep(data: Tally, candidates: readonly Candidate[]): number | undefined {
  if (!candidates.every(({ fit }) => isTestable(fit.model))) return undefined;
  const needed = candidates.some(({ fit }) => fit.model.discrete) || tiesMatter(data);
  return needed && data.values.length <= MOST_CELLS ? gridStep(data) : undefined;
}

/** The beta has the ends 0 and 1 for nothing, so the uniform may have them too. Its density is then 1. */
function unitUniformBic(sample: Sample, step = 0): number {
  if (sample.upper || step > 0.1 || !sample.columns[0].every((value) => value >= 0 && value <= 1)) return Infinity;
  return step ? -2 * roundedLogLikelihood(uniform({ min: 0, max: 1 }), tallyOf(sample), step) : 0;
}

/** A model's likelihood on the cells of censored rows, if they have any, over the cells' widths. It is refitted unless it came from those. */
function cellLogLikelihood(candidate: Candidate, learned: Learned): number | undefined {
  const { sample, cells } = learned;
  if (!sample || !cells) return undefined;
  const { entry, settings } = candidate;
  const refit = "cells" in candidate ? candidate : unlessRefused(() => fitCandidate(entry, settings, learned));
  if (!refit) return undefined;
  const data = exactTallyOf(sample);
  return refit.fit.logLikelihood - data.total * Math.log(roundingStep(data) ?? 1);
}

/**
 * An end of the support is pinned down to 1 / n where other parameters are to 1 / √n, so it costs twice as much. Without
 * that, the uniform would win on half of all small normal samples.
 */
function rankingBic(candidate: Candidate, learned: Learned, step?: number): number {
  const { settings, fit } = candidate;
  const { family } = candidate.entry;
  const { sample, n } = learned;
  const { model, parameterCount } = fit;
  const fix = fixedValues(settings);
  const ends = Object.entries(family?.definition.parameters ?? {}).filter(([name, { end }]) => end && !(name in fix));
  const logLikelihood =
    sample && step && isTestable(model) && !(model.discrete && step === 1)
      ? roundedLogLikelihood(model, tallyOf(sample), step, family && { family, fix })
      : (cellLogLikelihood(candidate, learned) ?? fit.logLikelihood);
  const bic = (parameterCount + ends.length) * Math.max(0, Math.log(n)) - 2 * logLikelihood;
  return sample && settings.model === "uniform" && !settings.fix ? Math.min(bic, unitUniformBic(sample, step)) : bic;
}

/**
 * Fits the models that came near the best on thinned rows to all the rows. The others keep their distance from the
 * first of those, which thinning changes by about 10⁻⁵ a row.
 */
function withFinalists(ranked: readonly Placed[], learned: Learned): Candidate[] {
  let leader: { bic: number; gain: number } | undefined;
  return ranked.flatMap((placed) => {
    const { entry, settings, fit, bic } = placed;
    if (leader && bic > leader.bic + FINAL_MARGIN) {
      return { ...placed, fit: { ...fit, logLikelihood: fit.logLikelihood + leader.gain } };
    }
    const refit = (): Candidate => fitCandidate(entry, settings, learned);
    const exact = !leader && placed === ranked.at(-1) ? refit() : unlessRefused(refit);
    if (exact) leader ??= { bic, gain: exact.fit.logLikelihood - fit.logLikelihood };
    return exact ?? [];
  });
}

/** The families that were refused for a value on an end, fitted to the cells that the values were rounded from; each carries those. */
function roundedEndCandidates(
  learned: Learned,
  refused: readonly Skipped[],
  given: Settings,
  { catalog }: JobContext,
): (Candidate & Learned)[] {
  return refused.flatMap(({ model, code }) => {
    if (code !== "outside-support") return [];
    const settings = { ...given, model };
    const entry = findModel(catalog, settings, "density");
    const rounded = withRoundedEnds(learned, entry);
    return (rounded && unlessRefused(() => ({ ...rounded, ...fitCandidate(entry, settings, rounded) }))) ?? [];
  });
}

/** Fits every candidate of the catalog, and takes the one of least BIC. */
export function chooseModel(learned: LearnedRows, given: Settings, context: JobContext): Fitted {
  const { sample, variables } = learned;
  const data = numericRows(learned) && !sample.upper ? tallyOf(sample) : undefined;
  // A family of one parameter would fit a constant, and say nothing true about it.
  if (data?.values.length === 1 && !given.fix && !given.prior) {
    const { code, message, place } = constantDataError(data.values[0], variables);
    const advice = given.method === "bayes" ? "; give values that differ, or name a --model and give it a --prior" : "";
    throw new DensitasError(code, message + advice, place);
  }
  const rough = numericRows(learned) && sample.size > MOST_ROWS ? thinnedInRuns(sample) : sample;
  const { candidates, skipped: refused } = fitCandidates(learned, rough, given, context);
  const step = data && commonStep(data, candidates);
  const rank = (some: readonly Candidate[], cells?: Sample): Placed[] =>
    some
      .map((candidate) => ({ ...candidate, bic: rankingBic(candidate, { ...learned, cells }, step) }))
      // Where rounding alone parts two models, the catalog's order decides.
      .sort((a, b) => (Math.abs(a.bic - b.bic) < 1e-6 ? 0 : a.bic - b.bic));
  const plain = rough === sample ? rank(candidates) : rank(withFinalists(rank(candidates), learned));
  // Among counts a 0 is exact, unless no family of counts will do.
  const close = plain.filter(({ bic }) => bic < plain[0].bic + DECISIVE);
  const counts = step === 1 && plain[0].entry.name !== "mixture" && close.some(({ fit }) => fit.model.discrete);
  const measured = sample.upper || (step && !counts);
  const readmitted = measured ? roundedEndCandidates(learned, refused, given, context) : [];
  const ranked = readmitted.length > 0 ? rank([...plain, ...readmitted], readmitted[0].cells) : plain;
  const skipped = refused.filter(({ model }) => !readmitted.some(({ entry }) => entry.name === model));
  const [{ bic: _, ...best }] = ranked;
  const { entry, settings } = best;
  const contest = { ranked: ranked.map(({ settings, fit, bic }) => ({ settings, fit, bic })), skipped, step };
  const fitted = { ...learned, ...best, contest };
  if (settings.method !== "bayes") return fitted;
  const estimator = entry.density(settings);
  return { ...fitted, estimator, ...fitLearned(estimator, { ...fitted, summary: learned.summary }) };
}

/** Adds the ranking from which the model was chosen. */
export const addRanking: FitStep = (report, { contest }) => {
  if (!contest) return report;
  const { ranked, skipped, step } = contest;
  const ranking = ranked.map(({ settings, fit: { model, parameterCount = 0 }, bic }) => ({
    model: settings.model,
    title: titleOf(settings, model),
    bic,
    behind: bic - ranked[0].bic,
    close: bic - ranked[0].bic < DECISIVE,
    parameterCount,
    settings,
    params: { ...model.params },
  }));
  return { ...report, ranking, rankingStep: step, skipped };
};
