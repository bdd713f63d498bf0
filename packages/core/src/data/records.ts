import type { Variable } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { listed, quoted } from "../wording.ts";
import { nameFinder } from "./names.ts";
import { errorAt, type Sample } from "./sample.ts";

/** A row by column name. Text and booleans are categories; null, undefined and NaN are missing. */
// biome-ignore lint/suspicious/noExplicitAny: no other index signature admits a user's interface
export type DataRecord = { readonly [column: string]: any; readonly [Symbol.iterator]?: never };

function cellOf(record: DataRecord, key: string): unknown {
  const cell = record && Object.hasOwn(record, key) ? record[key] : undefined;
  return cell === "" || Number.isNaN(cell) ? undefined : (cell ?? undefined);
}

function keysOf(records: readonly DataRecord[]): string[] {
  const keys = new Set<string>();
  for (const record of records) for (const key in record) keys.add(key);
  return [...keys];
}

/** A column is categorical where it holds only text and booleans; anything else but numbers is refused later. */
function inferVariable(records: readonly DataRecord[], name: string): Variable {
  const categories = new Set<string>();
  for (const record of records) {
    const cell = cellOf(record, name);
    if (typeof cell === "number" || typeof cell === "object") return { name };
    if (cell !== undefined) categories.add(String(cell).trim());
  }
  return categories.size > 0 ? { name, categories: [...categories].sort() } : { name };
}

/** The key of the records that holds a variable. */
function keyOf(records: readonly DataRecord[], name: string): string {
  if (Object.hasOwn(records[0], name)) return name;
  const keys = keysOf(records);
  const key = keys[nameFinder(keys)(name)];
  if (key !== undefined) return key;
  const message = `no record has ${quoted(name)}, only ${listed(keys.map(quoted))}; give null for a missing value`;
  throw new DensitasError("missing-column", message, { column: name });
}

/** The columns of records that are to hold numbers alone. */
export function numericVariables(records: readonly DataRecord[]): Variable[] {
  return keysOf(records).map((name) => ({ name }));
}

/** These variables as the records have them: with any further categories, or as numbers where they hold those instead. */
export function withCategoriesOf(records: readonly DataRecord[], variables: readonly Variable[]): Variable[] {
  return variables.map((variable) => {
    const { name, categories } = variable;
    if (!categories) return variable;
    const { categories: seen } = inferVariable(records, keyOf(records, name));
    const find = nameFinder(categories);
    const added = seen?.filter((each) => Number.isNaN(find(each)));
    return { name, categories: added && (added.length > 0 ? [...categories, ...added].sort() : categories) };
  });
}

/** Reads records into columns. A category that the variable does not list counts as missing. */
export function recordsToSample(records: readonly DataRecord[], known?: readonly Variable[]): Sample {
  const variables = known ?? keysOf(records).map((name) => inferVariable(records, name));
  const size = records.length;
  const sample = { columns: variables.map(() => new Float64Array(size)), size, variables };
  variables.forEach(({ name, categories, idle }, index) => {
    const key = idle ? name : keyOf(records, name);
    const find = categories && nameFinder(categories);
    const column = sample.columns[index];
    for (let row = 0; row < size; row++) {
      const cell = cellOf(records[row], key);
      if (cell === undefined) column[row] = Number.NaN;
      else if (find) column[row] = find(String(cell));
      else if (typeof cell === "number") column[row] = cell;
      else throw errorAt(sample, row, index, "not-a-number", `${quoted(String(cell))} is not a number`);
    }
  });
  return sample;
}
