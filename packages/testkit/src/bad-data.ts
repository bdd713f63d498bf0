import { DensitasError } from "@densitas/core";
import { range } from "@densitas/core/internal";
import { loadModel, saveModel } from "@densitas/engine";
import { demand, demandClose } from "./demand.ts";
import { answers, type Rows, rowsAt, type Subject } from "./subject.ts";

/** The result of the work, or undefined where it is refused with a code. Any other error fails the law. */
function unlessRefused<Result>(what: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    demand(error instanceof DensitasError && error.code, `${what} gives an error without a code: ${error}`);
    return undefined;
  }
}

/** Data that nothing can be fitted to is refused. Data that is merely extreme is refused, or gives a sound model. */
export function badDataGivesCodedErrors({ fit, rows, loaders }: Subject): void {
  const size = rows.labels.length;
  const cells = (change: (value: number, row: number) => number): Rows => ({
    ...rows,
    columns: rows.columns.map((column) => column.map(change)),
  });
  const weighted = (odd: number, others = 1, length = size): Rows => ({
    ...rows,
    weights: new Float64Array(length).fill(others).with(1, odd),
  });
  const impossible = {
    "no rows": rowsAt(rows, []),
    "only missing cells": cells(() => Number.NaN),
    "an infinite cell": cells((value, row) => (row === 1 ? Infinity : value)),
    "columns of different lengths": { ...rows, columns: [...rows.columns, new Float64Array(1)] },
    "a negative weight": weighted(-1),
    "a missing weight": weighted(Number.NaN),
    "no weight at all": weighted(0, 0),
    "too few weights": weighted(1, 1, size - 1),
  };
  for (const [what, bad] of Object.entries(impossible))
    demand(!unlessRefused(what, () => fit(bad)), `${what} is not refused`);
  const extreme = {
    "one row": rowsAt(rows, [0]),
    "three rows": rowsAt(rows, range(3)),
    "constant data": { ...rows, columns: rows.columns.map((column) => column.map(() => column[0])) },
    "negated data": cells((value) => -value),
    "huge data": cells((value) => value * 1e300),
    "tiny data": cells((value) => value * 1e-300),
  };
  for (const [what, odd] of Object.entries(extreme)) {
    const model = unlessRefused(what, () => fit(odd));
    if (!model) continue;
    const results = answers(model, odd.columns);
    demand(!results.some(Number.isNaN), `${what} gives NaN`);
    const loaded = unlessRefused(what, () => loadModel(saveModel(model), { loaders }));
    demand(loaded, `${what} gives a model that does not load`);
    demandClose(answers(loaded ?? model, odd.columns), results, 0, `the loaded model of ${what}`);
  }
}
