import type { Sample } from "../data/sample.ts";

/** log P(target | x) − log P(another class | x) of each row, from log likelihoods; exact where a posterior rounds to 1. */
function logOdds(
  likelihoods: readonly Float64Array[],
  priors: readonly number[],
  targets: ArrayLike<number>,
): Float64Array {
  const logPriors = priors.map(Math.log);
  return likelihoods[0].map((_, row) => {
    const target = targets[row];
    let peak = -Infinity;
    for (let index = 0; index < priors.length; index++) {
      if (index !== target) peak = Math.max(peak, likelihoods[index][row] + logPriors[index]);
    }
    let rest = 0;
    for (let index = 0; index < priors.length; index++) {
      if (index !== target) rest += Math.exp(likelihoods[index][row] + logPriors[index] - peak);
    }
    return likelihoods[target][row] + logPriors[target] - peak - (peak === -Infinity ? 0 : Math.log(rest));
  });
}

/**
 * For each column, how far the log odds of each row's target class fall when that column is integrated out.
 * A missing cell gives 0, and a row that no class can give NaN.
 */
export function evidenceOf(
  logLikelihoods: (sample: Sample) => Float64Array[],
  priors: readonly number[],
  sample: Sample,
  targets: ArrayLike<number>,
): Float64Array[] {
  const whole = logOdds(logLikelihoods(sample), priors, targets);
  const absent = new Float64Array(sample.size).fill(Number.NaN);
  return sample.columns.map((cells, column) => {
    const without = logOdds(
      logLikelihoods({ ...sample, columns: sample.columns.with(column, absent) }),
      priors,
      targets,
    );
    return without.map((odds, row) => (Number.isNaN(cells[row]) || odds === whole[row] ? 0 : whole[row] - odds));
  });
}
