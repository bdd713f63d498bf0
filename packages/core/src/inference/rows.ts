import type { Data } from "../data/convert.ts";
import type { Sample } from "../data/sample.ts";
import { type FitOptions, noRowsError, trainingSample } from "../data/training.ts";
import { usableRows } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";

/** The rows of one variable that a fit would use. */
export function oneColumn(data: Data, options?: FitOptions): Sample {
  const { sample, skipped } = usableRows(trainingSample(data, options));
  if (sample.size === 0) throw noRowsError(skipped);
  if (sample.columns.length === 1) return sample;
  throw new DensitasError("shape-mismatch", `this takes one column, but the data has ${sample.columns.length}`);
}
