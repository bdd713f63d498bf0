import type { ResultBatch, ResultField } from "@densitas/schemas";

/** The input's own columns, then the results. A result is renamed where the input has its name already. */
export function besideInput(size: number, input: ResultField, results: readonly ResultField[]): ResultBatch {
  const taken = new Set(input.columns.map(({ name }) => name.toLowerCase()));
  const free = (name: string): string => (taken.has(name.toLowerCase()) ? free(`${name}_new`) : name);
  const renamed = results.map((field) => ({
    ...field,
    columns: field.columns.map(({ name, cells }) => ({ name: free(name), cells })),
  }));
  return { size, fields: [input, ...renamed] };
}
