import type { Sample } from "../../data/sample.ts";
import type { Vector, Whitening } from "../../numeric/matrix.ts";
import { conditionalOf } from "../conditional.ts";

/**
 * A copy of the sample with each missing cell at its expected value under this normal, given the rest of its row.
 * The summed covariance of those cells is added to the lower triangle of `unexplained`, a flat d × d matrix.
 */
export function fillMissing(sample: Sample, mean: Vector, whitening: Whitening, unexplained?: Float64Array): Sample {
  const columns = sample.columns.map((column) => column.slice());
  const conditional = conditionalOf(whitening);
  const { missing } = conditional;
  const point = new Float64Array(mean.length);
  for (let row = 0; row < sample.size; row++) {
    conditional.count = 0;
    for (let column = 0; column < point.length; column++) {
      const absent = Number.isNaN(columns[column][row]);
      point[column] = absent ? 0 : columns[column][row] - mean[column];
      if (absent) missing[conditional.count++] = column;
    }
    conditional.prepare();
    conditional.fill(point);
    if (unexplained) conditional.addCovariance(sample.weights?.[row] ?? 1, unexplained);
    for (let at = 0; at < conditional.count; at++) columns[missing[at]][row] = mean[missing[at]] + point[missing[at]];
  }
  return { ...sample, columns };
}
