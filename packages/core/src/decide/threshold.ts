import { DensitasError } from "../errors.ts";
import { range, sum } from "../numeric/arrays.ts";
import { counted } from "../wording.ts";

/**
 * The threshold that a new negative row's score exceeds with probability at most `rate`, from the scores of
 * held-out negative rows. A new row is as likely to take any of the n + 1 ranks, so at most
 * rate (n + 1) − 1 of them may lie above it.
 */
export function falsePositiveThreshold(scores: ArrayLike<number>, rate: number, weights?: ArrayLike<number>): number {
  if (!(rate > 0 && rate < 1))
    throw new DensitasError("invalid-option", `a false-positive rate must lie between 0 and 1, not ${rate}`);
  const total = weights ? sum(weights) : scores.length;
  let allowed = rate * (total + 1) * (1 + 1e-12) - 1;
  if (allowed < 0) {
    const needed = counted(Math.ceil(1 / rate) - 1, "negative row");
    throw new DensitasError(
      "no-estimate",
      `a false-positive rate of ${rate} can be set only on ${needed} or more; there are ${total}`,
    );
  }
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const first = order.find((row) => {
    allowed -= weights?.[row] ?? 1;
    return allowed < 0;
  });
  return scores[first ?? order[order.length - 1]];
}
