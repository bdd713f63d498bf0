import type { ResultBatch, ResultCells } from "@densitas/schemas";

/** Text as a CSV cell. What a spreadsheet would run as a formula gets an apostrophe; signed numbers stay. */
function textCell(text: string): string {
  const formula = /^\s*[-=+@＝＋－＠]|^[\t\r]/.test(text) && !/^[-+](?:[\d.,]*(?:e[-+]?\d+)?%?)$/i.test(text);
  const safe = formula ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function cellText(cell: ResultCells[number]): string {
  if (typeof cell === "string") return textCell(cell);
  if (cell === null || Number.isNaN(cell)) return "";
  return cell === Infinity ? "Inf" : cell === -Infinity ? "-Inf" : String(cell);
}

/** Rows of results as CSV. Numbers read back to the same double. */
export function csvText(batch: ResultBatch, { header }: { header: boolean }): string {
  const columns = batch.fields.flatMap((field) => field.columns);
  const lines = header ? [columns.map((column) => textCell(column.name)).join(",")] : [];
  for (let row = 0; row < batch.size; row++)
    lines.push(columns.map(({ cells }) => cellText(cells[row])).join(",") || '""');
  return lines.map((line) => `${line}\n`).join("");
}
