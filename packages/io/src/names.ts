import { FileFault, listed, quoted } from "./fault.ts";
import type { Row } from "./grid.ts";
import type { Reader } from "./reader.ts";

const folded = (name: string): string => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

const numbered = (position: number): string => `column ${position + 1}`;

/** The index of the name that is meant: the same, or else the only one that differs just in case and word breaks. */
export function findName(file: string, names: readonly string[], wanted: string, otherHeader?: Row): number {
  const exact = names.indexOf(wanted.trim());
  if (exact >= 0) return exact;
  const key = folded(wanted);
  const inCase = names.filter((name) => folded(name) === key);
  const bare = (name: string): string => folded(name).replace(/(?<=[\p{L}\d])[ _.-](?=\p{L})/gu, " ");
  const alike = inCase.length > 0 ? inCase : names.filter((name) => bare(name) === bare(wanted));
  if (alike.length === 1) return names.indexOf(alike[0]);
  if (alike.length > 1) {
    throw new FileFault(
      "ambiguous-column",
      file,
      `${quoted(wanted)} could mean any of ${listed(alike)}. Give the exact name.`,
    );
  }
  let advice = "";
  if (otherHeader?.cells.some((cell) => folded(String(cell)) === key)) {
    advice = ` If line ${otherHeader.line} is the header, pass --skip ${otherHeader.line - 1}.`;
  } else if (names.every((name, position) => name === numbered(position))) {
    advice = " If the first row holds their names, pass --header.";
  } else if (names.some((name) => name.includes(",") && folded(name.split(",")[0]) === key)) {
    advice = " In a list of names, write a comma inside a name as \\, (a backslash first).";
  }
  const problem = `there is no column ${quoted(wanted)}. The columns are ${listed(names)}.${advice}`;
  throw new FileFault("no-such-column", file, problem);
}

/** The names of the columns at these places. One without a name is called by its number, and none may repeat. */
export function namesOf(file: string, header: Reader["header"], indexes: readonly number[]): string[] {
  const taken = new Map<string, number>();
  return indexes.map((index, position) => {
    let name = header?.[index]?.replace(/\s+/g, (gap) => (gap.includes("\n") ? " " : gap)) ?? "";
    if (name === "") for (name = numbered(position); header?.includes(name); ) name += "'";
    const earlier = taken.get(name);
    if (earlier !== undefined) {
      const problem = `columns ${earlier + 1} and ${index + 1} are both named ${quoted(name)}. Rename one, or pass --no-header if that line is data.`;
      throw new FileFault("duplicate-column", file, problem, { option: "header" });
    }
    taken.set(name, index);
    return name;
  });
}
