import type { Sample } from "./sample.ts";

/** The rows of these samples, one after another. They have the same columns, and all or none have weights. */
export function joinSamples(samples: readonly Sample[]): Sample {
  const size = samples.reduce((total, sample) => total + sample.size, 0);
  const joined = (cells: (sample: Sample) => Float64Array | undefined): Float64Array => {
    const column = new Float64Array(size);
    let start = 0;
    for (const sample of samples) {
      column.set(cells(sample) ?? [], start);
      start += sample.size;
    }
    return column;
  };
  const [{ columns, weights, variables }] = samples;
  return {
    columns: columns.map((_, index) => joined((sample) => sample.columns[index])),
    size,
    weights: weights && joined((sample) => sample.weights),
    variables,
  };
}
