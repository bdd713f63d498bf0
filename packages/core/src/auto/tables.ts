// The members for categorical columns: a table of each, raised to an exponent.
import type { SavedCategoryTables } from "@densitas/schemas";
import { categoryClasses, categoryTables } from "../classify/categories.ts";
import type { ClassModel } from "../classify/class-model.ts";
import { type Sample, selectColumns } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";

/** More categorical columns than this share their exponents. */
const MAX_GROUPS = 64;

/** Deals the columns in turn to groups, each of which gets one exponent. */
export function tableGroups(columns: readonly number[]): number[][] {
  const count = Math.min(MAX_GROUPS, columns.length);
  return range(count).map((group) => columns.filter((_, at) => at % count === group));
}

/** The add-one tables of these categorical columns; nothing where none of them varies. */
export function fitTables(classes: readonly Sample[], columns: readonly number[]): ClassModel | undefined {
  try {
    return categoryClasses().fitClasses(
      classes.map((sample, label) => ({ label, sample: selectColumns(sample, columns) })),
    ).model;
  } catch (error) {
    if (error instanceof DensitasError && error.code === "no-usable-column") return undefined;
    throw error;
  }
}

/** The same tables, each raised to the exponent of its group. */
export function temperedTables(
  classes: readonly Sample[],
  columns: readonly number[],
  exponents: readonly number[],
): ClassModel | undefined {
  const saved = fitTables(classes, columns)?.toJSON() as SavedCategoryTables | undefined;
  if (!saved) return undefined;
  const tables = saved.tables.map((table, at) =>
    table.map((shares) => shares?.map((share) => share ** exponents[at % exponents.length]) ?? null),
  );
  return categoryTables({ classCount: classes.length, tables });
}
