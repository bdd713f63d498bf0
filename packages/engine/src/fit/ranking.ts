import type { Sample } from "@densitas/core";
import {
  constantDataError,
  gridStep,
  isTestable,
  roundedLogLikelihood,
  type Tally,
  tallyOf,
  thinned,
  tiesMatter,
  unlessRefused,
} from "@densitas/core/internal";
import type { Settings } from "@densitas/schemas";
import type { JobContext } from "../context.ts";
import { type Candidate, fitCandidate, fitCandidates } from "./candidates.ts";
import { type Fitted, fixedValues, type Learned, numericRows } from "./fitted.ts";
import { fitLearned } from "./learn.ts";
import { titleOf } from "./mixtures.ts";
import type { FitStep } from "./report.ts";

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

/**
 * An end of the support is pinned down to 1 / n where other parameters are to 1 / √n, so it costs twice as much. Without
 * that, the uniform would win on half of all small normal samples.
 */
function rankingBic({ entry: { family }, settings, fit }: Candidate, { sample, n }: Learned, step?: number): number {
  const { model, parameterCount } = fit;
  const fix = fixedValues(settings);
  const ends = Object.entries(family?.definition.parameters ?? {}).filter(([name, { end }]) => end && !(name in fix));
  const logLikelihood =
    sample && step && isTestable(model) && !(model.discrete && step === 1)
      ? roundedLogLikelihood(model, tallyOf(sample), step, family && { family, fix })
      : fit.logLikelihood;
  return (parameterCount + ends.length) * Math.max(0, Math.log(n)) - 2 * logLikelihood;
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

/** Fits every candidate of the catalog, and takes the one of least BIC. */
export function chooseModel(
  learned: Learned & { readonly sample: Sample },
  given: Settings,
  context: JobContext,
): Fitted {
  const { sample, variables } = learned;
  const data = numericRows(learned) && !sample.upper ? tallyOf(sample) : undefined;
  // A family of one parameter would fit a constant, and say nothing true about it.
  if (data?.values.length === 1 && !given.fix && given.method !== "bayes") {
    throw constantDataError(sample.columns[0][0], variables);
  }
  const rough = numericRows(learned) && sample.size > MOST_ROWS ? thinned(sample) : sample;
  const { candidates, skipped } = fitCandidates(learned, rough, given, context);
  const step = data && commonStep(data, candidates);
  const rank = (some: readonly Candidate[]): Placed[] =>
    some
      .map((candidate) => ({ ...candidate, bic: rankingBic(candidate, learned, step) }))

      // Where rounding alone parts two models, the catalog's order decides.
      .sort((a, b) => (Math.abs(a.bic - b.bic) < 1e-6 ? 0 : a.bic - b.bic));
  const ranked = rough === sample ? rank(candidates) : rank(withFinalists(rank(candidates), learned));
  const [{ entry, settings, bic: _, ...best }] = ranked;
  const contest = { ranked: ranked.map(({ settings, fit, bic }) => ({ settings, fit, bic })), skipped, step };
  if (settings.method !== "bayes") return { ...learned, ...best, entry, settings, contest };
  const estimator = entry.density(settings);
  return { ...learned, entry, settings, estimator, ...fitLearned(estimator, learned), contest };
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
