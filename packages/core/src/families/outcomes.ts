// Two outcomes that are words, not 0 and 1.
import type { Summary, Variable } from "@densitas/schemas";
import { columnName } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { asCounts } from "../summaries/summary.ts";
import { listed, quoted } from "../wording.ts";
import { categorical } from "./categorical.ts";
import type { Member } from "./family.ts";

const AFFIRMING = /^(1|\+|y|yes|t|true|on|success|pass(ed)?|present|pos(itive)?)$/i;
const DENYING = /^(0|-|n|no|f|false|off|fail(ed|ure)?|absent|neg(ative)?)$/i;

/** The word that stands for 1: one such as yes or true, or else the later in the alphabet. */
function successOf(words: readonly string[]): string | undefined {
  const others = words.filter((word) => !DENYING.test(word));
  return (
    words.find((word) => AFFIRMING.test(word)) ??
    others.sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1)).at(-1)
  );
}

/** The weights of 0 and of 1 in a summary of counts, and the word that stands for 1 where they are words. */
export function outcomesOf(
  summary: Summary,
  variables?: readonly Variable[],
): { failures: number; successes: number; success?: string } {
  const { values, weights } = asCounts(summary);
  const words = variables?.[0]?.categories ?? values.filter((value) => typeof value === "string");
  const twoOfAKind = [AFFIRMING, DENYING].some((kind) => words.filter((word) => kind.test(word)).length > 1);
  if (words.length > 2 || twoOfAKind) {
    const message = `bernoulli needs two opposite values, but ${columnName(variables, 0)} holds ${listed(words.map(quoted))}; use categorical`;
    throw new DensitasError("outside-support", message, { column: variables?.[0]?.name });
  }
  const success = successOf(words);
  const index = values.indexOf(success ?? 1);
  return { failures: weights.find((_, at) => at !== index) ?? 0, successes: weights[index] ?? 0, success };
}

/** The same Bernoulli distribution over the codes of a column of words, in which success need not be code 1. */
export function overOutcomes<Model extends Member<{ p: number }>>(
  model: Model,
  variables?: readonly Variable[],
): Model {
  const words = variables?.[0]?.categories;
  if (!words || successOf(words) !== words[0]) return model;
  const { params } = model;
  const flipped = categorical({ probabilities: [params.p, 1 - params.p] });
  const [logCdf, logSurvival] = [flipped.cdf, flipped.survival].map((tail) => (x: number) => Math.log(tail(x)));
  return { ...model, ...flipped, kind: model.kind, params, logCdf, logSurvival };
}
