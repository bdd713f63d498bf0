import type { ResultBatch, ResultCells, ResultField } from "@densitas/schemas";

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

function cellsAt(cells: ResultCells, rows: Uint32Array): ResultCells {
  if ("ends" in cells) {
    return { ...cells, starts: rows.map((row) => cells.starts[row]), ends: rows.map((row) => cells.ends[row]) };
  }
  if (cells instanceof Float64Array) return Float64Array.from(rows, (row) => cells[row]);
  return Array.from(rows, (row) => cells[row]) as ResultCells;
}

/** These rows of a batch. */
export function resultsAt({ fields }: ResultBatch, rows: Uint32Array): ResultBatch {
  return {
    size: rows.length,
    fields: fields.map((field) => ({
      ...field,
      columns: field.columns.map(({ name, cells }) => ({ name, cells: cellsAt(cells, rows) })),
    })),
  };
}
