import type { Sample } from "../data/sample.ts";
import { withinCovariance } from "../gaussian/shrink.ts";
import { sum } from "../numeric/arrays.ts";
import { blend, multiply, scaled, squareMatrix, type Vector, whiten } from "../numeric/matrix.ts";
import { draws, type Random } from "../numeric/random.ts";
import { weightedPicker } from "../numeric/totals.ts";
import { covarianceOf } from "../summaries/moments.ts";
import { type Component, maximization, type Setting } from "./component.ts";
import { kMeans } from "./k-means.ts";

/** The parts that k-means finds, each a little like the others, so that none starts collapsed. */
export function clusteredStart(
  setting: Setting,
  sample: Sample,
  count: number,
  random: Random,
  iterations: number,
): Component[] {
  const scales = setting.covariance.map((row, i) => (setting.ignored.includes(i) ? 0 : 1 / Math.sqrt(row[i])));
  const { parts } = kMeans(sample, count, { random, scales, iterations });
  const within = withinCovariance(parts);
  const rowWeight = sum(parts.map(({ weight }) => weight)) / sample.size;
  return maximization(
    setting,
    parts.map((part) => {
      const share = 1 / (1 + part.weight / rowWeight / (scales.length + 1));
      return { ...part, scatter: scaled(blend(covarianceOf(part), within, share), part.weight) };
    }),
  );
}

/** A direction in which a component is wide, one standard deviation long. */
function wideAxis(setting: Setting, { covariance, whitening }: Component, random: Random): Vector {
  let axis = [...draws(covariance.length, () => random() - 0.5)].map((value, i) => value * Math.sqrt(covariance[i][i]));
  for (let turn = 0; turn < 2; turn++) {
    axis = multiply(
      covariance,
      axis.map((value, i) => (setting.ignored.includes(i) ? 0 : value / setting.covariance[i][i])),
    );
  }
  const length = Math.hypot(...multiply(whitening.matrix, axis));
  return axis.map((value) => value / length || 0);
}

/** A smaller mixture with one component split in two: side by side, or a narrow one inside a wide one. */
export function splitStart(
  setting: Setting,
  smaller: readonly Component[],
  how: "beside" | "inside",
  random: Random,
): Component[] {
  // Wide components that hold many rows have the most to gain.
  const widest = Math.max(...smaller.map(({ whitening }) => whitening.logDeterminant));
  const odds = smaller.map(
    ({ weight, whitening }) => weight * Math.exp((whitening.logDeterminant - widest) / whitening.rank / 2),
  );
  const index = weightedPicker(odds, random)();
  const whole = smaller[index];
  const axis = wideAxis(setting, whole, random).map((value) => (how === "beside" ? 0.7 * value : 0));
  const halves = [-1, 1].map((side) => {
    const factor = how === "beside" ? 1 : 1 + 0.7 * side;
    const covariance = squareMatrix(axis.length, (i, j) => factor * whole.covariance[i][j] - axis[i] * axis[j]);
    const whitening = whiten(covariance, setting.ignored);
    const mean = whole.mean.map((value, i) => value + side * axis[i]);
    return { ...whole, weight: whole.weight / 2, mean, ...(whitening && { covariance, whitening }) };
  });
  return smaller.toSpliced(index, 1, ...halves);
}
