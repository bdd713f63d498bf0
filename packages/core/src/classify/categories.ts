import type { Counts, SavedCategoryTables, Variable } from "@densitas/schemas";
import { errorAt, type Sample } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { constantScorer, type Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { pick, range, sum } from "../numeric/arrays.ts";
import { tally } from "../summaries/counts.ts";
import { asCounts, namedParts, partOf } from "../summaries/summary.ts";
import { STRIDE } from "../vector/scratch.ts";
import { counted } from "../wording.ts";
import { type ClassEstimator, type ClassModel, fromSummaries } from "./class-model.ts";

type Tables = SavedCategoryTables["tables"];

const MOST_SHARES = 1e7;

function tableScorer(classCount: number, tables: Tables): Scorer {
  // One more place, which holds 0, takes missing and unknown codes.
  const logs = tables.map((table) =>
    Float64Array.from(
      range(classCount).flatMap((index) => [...table, null].map((shares) => Math.log(shares?.[index] ?? 1))),
    ),
  );
  return (scratch) => {
    const stored = logs.map((table) => scratch.store(table));
    const clear = constantScorer(range(classCount).fill(0))(scratch);
    return (input, rows, output) => {
      clear(input, rows, output);
      stored.forEach((table, column) => {
        const codes = input + column * STRIDE;
        scratch.kernels.addEntries(codes, rows, table, tables[column].length, classCount, scratch.spare(1), output);
      });
    };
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
  const { values, weights } = tally({ columns: [codes], weights: sample.weights });
  const seen = (values as number[]).filter((code) => !Number.isNaN(code));
  const odd = seen.find((code) => categories[code] === undefined);
  if (odd !== undefined) {
    throw errorAt(sample, codes.indexOf(odd), column, "out-of-range", `${odd} is not the index of a category`);
  }
  // A missing cell sorts last.
  return { kind: "counts", values: pick(categories, seen), weights: weights.slice(0, seen.length) };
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
      const categories = sum(seen.map(({ size }) => size));
      if (classes.length * categories > MOST_SHARES) {
        const message = `${counted(classes.length, "class", "classes")} and ${counted(categories, "category", "categories")} need too many probabilities: classes × categories is limited to 10 million`;
        throw new DensitasError("limit-exceeded", message);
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
