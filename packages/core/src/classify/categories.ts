import type { Counts, SavedCategoryTables, Variable } from "@densitas/schemas";
import { errorAt, type Sample } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { pick, range, sum } from "../numeric/arrays.ts";
import { asCounts, namedParts, partOf } from "../summaries/summary.ts";
import { BLOCK_ROWS, STRIDE } from "../vector/scratch.ts";
import { type ClassEstimator, type ClassModel, fromSummaries } from "./class-model.ts";

type Tables = SavedCategoryTables["tables"];

function tableScorer(classCount: number, tables: Tables): Scorer {
  // One more place, which holds 0, takes missing and unknown codes.
  const logs = tables.map((table) =>
    range(classCount).map((index) => Float64Array.from([...table, null], (shares) => Math.log(shares?.[index] ?? 1))),
  );
  const places = new Int32Array(BLOCK_ROWS);
  return (scratch) => (input, rows, output) => {
    const { numbers } = scratch;
    const step = STRIDE >> 3;
    const first = output >>> 3;
    for (let index = 0; index < classCount; index++) numbers.fill(0, first + index * step, first + index * step + rows);
    for (let column = 0; column < logs.length; column++) {
      const codes = (input >>> 3) + column * step;
      const { length } = tables[column];
      for (let row = 0; row < rows; row++) {
        const code = numbers[codes + row];
        places[row] = code >= 0 && code < length ? code : length;
      }
      for (let index = 0; index < classCount; index++) {
        const table = logs[column][index];
        for (let row = 0, at = first + index * step; row < rows; row++, at++) numbers[at] += table[places[row]];
      }
    }
  };
}

/** Categorical columns that are independent within a class. A category that no class had counts as missing. */
export function categoryTables({ classCount, tables }: Omit<SavedCategoryTables, "kind">): ClassModel {
  if (tables.some((table) => table.some((shares) => shares && shares.length !== classCount))) {
    throw new DensitasError("invalid-parameter", "each category must have one probability for each class");
  }
  const scorer = tableScorer(classCount, tables);
  return {
    kind: "category-tables",
    dimension: tables.length,
    classCount,
    scorer,
    incompleteScorer: scorer,
    marginal: (kept) => categoryTables({ classCount, tables: pick(tables, kept) }),
    toJSON: (): SavedCategoryTables => ({ kind: "category-tables", classCount, tables }),
  };
}

/** Counts by name, so that they merge with those of rows whose categories were coded in another order. */
function countCategories(sample: Sample, column: number): Counts {
  const categories = sample.variables?.[column].categories ?? [];
  const codes = sample.columns[column];
  const totals = new Float64Array(categories.length);
  const seen: number[] = [];
  for (let row = 0; row < sample.size; row++) {
    const code = codes[row];
    if (Number.isNaN(code)) continue;
    if (code >>> 0 !== code || code >= totals.length) {
      throw errorAt(sample, row, column, "out-of-range", `${code} is not the index of a category`);
    }
    if (totals[code] === 0) seen.push(code);
    totals[code] += sample.weights ? sample.weights[row] : 1;
  }
  return { kind: "counts", values: pick(categories, seen), weights: seen.map((code) => totals[code]) };
}

/** (count + 1) / (the class's total + the number of categories in any class); empty for fewer than two categories. */
function smoothedTable(
  classes: readonly Counts[],
  { categories = [] }: Variable,
  seen: ReadonlySet<unknown>,
): Tables[number] {
  if (seen.size < 2) return [];
  const counts = classes.map(({ values, weights }) => new Map(values.map((value, at) => [value, weights[at]])));
  const totals = classes.map(({ weights }) => sum(weights) + seen.size);
  return categories.map((name) =>
    seen.has(name) ? counts.map((own, index) => ((own.get(name) ?? 0) + 1) / totals[index]) : null,
  );
}

/** Fits a table of categorical columns alone: counts, smoothed by adding one. Missing cells are skipped. */
export function categoryClasses(): ClassEstimator {
  return fromSummaries({
    summarize: (sample) =>
      namedParts(sample.columns.map((_, column) => [String(column), countCategories(sample, column)])),
    estimate(classes, variables = []) {
      const counts = variables.map((_, column) =>
        classes.map(({ summary }) => asCounts(partOf(summary, String(column)))),
      );
      const seen = counts.map((own) => new Set(own.flatMap(({ values }) => values)));
      if (seen.every(({ size }) => size < 2)) {
        throw noUsableColumnError();
      }
      const tables = variables.map((variable, column) => smoothedTable(counts[column], variable, seen[column]));
      const idle = variables.filter((_, column) => seen[column].size < 2);
      return {
        model: categoryTables({ classCount: classes.length, tables }),
        notes: droppedColumnNotes(idle, "constant"),
      };
    },
  });
}
