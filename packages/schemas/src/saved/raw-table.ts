import * as z from "zod/mini";
import { savedSchema } from "./model-file.ts";
import { indicesSchema } from "./summary.ts";

/** Checks a saved class model whose groups of columns are independent. */
export const savedColumnGroupsSchema = z.strictObject({
  kind: z.literal("column-groups"),
  dimension: z.int().check(z.positive(), z.lte(2000)),
  groups: z.array(z.strictObject({ columns: indicesSchema, model: savedSchema })).check(z.minLength(1)),
});
/** The JSON form of class models over separate groups of columns. */
export type SavedColumnGroups = z.infer<typeof savedColumnGroupsSchema>;

const sharesSchema = z.array(z.number().check(z.gt(0), z.lte(1)));

/** Checks a saved class model of categorical columns. */
export const savedCategoryTablesSchema = z.strictObject({
  kind: z.literal("category-tables"),
  classCount: z.int().check(z.positive(), z.lte(1000)),
  /** P(category | class) by column, category and class; null for a category that no class had. */
  tables: z.array(z.array(z.nullable(sharesSchema))),
});
/** The JSON form of the class model of categorical columns. */
export type SavedCategoryTables = z.infer<typeof savedCategoryTablesSchema>;
