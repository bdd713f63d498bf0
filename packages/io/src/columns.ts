import type { ColumnType, Note, ReadOptions, TableColumn } from "@densitas/schemas";
import type { DecimalMark } from "./cells/number.ts";
import { truthValue } from "./cells/words.ts";
import { FileFault, listed, quoted } from "./fault.ts";
import type { Row } from "./grid.ts";
import { limits } from "./limits.ts";
import type { Reader } from "./reader.ts";
import type { Tally } from "./survey.ts";

/** A column, and how its cells are to be read. */
export interface Column extends TableColumn {
  /** Its place in the file's rows. */
  readonly index: number;
  /** Undefined where nothing in the file settles it. */
  readonly mark: DecimalMark | undefined;
  /** The percent or currency sign that its numbers carry, or "". */
  readonly unit: string;
  /** Whether it holds only true and false, or yes and no, which can be read as 1 and 0. */
  readonly logical: boolean;
  /** Whether the user made it text, so that only empty cells are missing. */
  readonly verbatim: boolean;
  /** What to tell the user once it has been read as numbers, or as categories. */
  readonly notes: { readonly numbers: Note[]; readonly categories: Note[] };
}

function typeOf(tally: Tally): ColumnType {
  const { numbers, dates, words, placeholders, distinctWords, distinctNumbers } = tally;
  if (dates > numbers && dates >= words) return "date";
  // Numbers beside bounds such as <0.5, or many different ones beside a few words, are measurements however rare.
  const onlyBounds = [...distinctWords].every((word) => /^[<>≤≥]=? ?-?[\d.,]+$/.test(word));
  if (numbers > 0 && (numbers >= words || onlyBounds || distinctNumbers.length > Math.max(10, distinctWords.size))) {
    return tally.onlyCompactDates ? "date" : "number";
  }
  const count = numbers + dates + words + placeholders;
  if (count === 0) return "empty";
  const distinct = distinctWords.size + distinctNumbers.length + Math.min(dates, 1);
  return distinct < count && distinct <= Math.min(Math.max(count / 2, 5), limits.categories) ? "category" : "text";
}

function provenMark({ sure }: Tally): DecimalMark | undefined {
  return sure[","] > sure["."] ? "," : sure["."] > 0 ? "." : undefined;
}

const folded = (name: string): string => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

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
  } else if (names.some((name) => name.includes(",") && folded(name.split(",")[0]) === key)) {
    advice = " In a list of names, write a comma inside a name as \\, (a backslash first).";
  }
  const problem = `there is no column ${quoted(wanted)}. The columns are ${listed(names)}.${advice}`;
  throw new FileFault("no-such-column", file, problem);
}

function namesOf(file: string, header: Reader["header"], indexes: readonly number[]): string[] {
  const taken = new Map<string, number>();
  return indexes.map((index, position) => {
    let name = header?.[index]?.replace(/\s+/g, (gap) => (gap.includes("\n") ? " " : gap)) ?? "";
    if (name === "") for (name = `column ${position + 1}`; header?.includes(name); ) name += "'";
    const earlier = taken.get(name);
    if (earlier !== undefined) {
      const problem = `columns ${earlier + 1} and ${index + 1} are both named ${quoted(name)}. Rename one, or pass --no-header if that line is data.`;
      throw new FileFault("duplicate-column", file, problem, { option: "header" });
    }
    taken.set(name, index);
    return name;
  });
}

/** Settles each column's name, type and way of writing numbers, from the tallies of the whole file. */
export function settleColumns(file: string, reader: Reader, tallies: readonly Tally[], options: ReadOptions): Column[] {
  const { header } = reader;
  const found = tallies.map(typeOf);
  const indexes = [...tallies.keys()].filter(
    (index) => found[index] !== "empty" || header?.[index] || tallies.length === 1,
  );
  const names = namesOf(file, header, indexes);
  const chosen = new Map(options.types?.map(({ column, type }) => [findName(file, names, column), type]));
  const proven = new Set(tallies.filter((_, index) => found[index] === "number").map(provenMark));
  const fileMark = proven.has(".") === proven.has(",") ? undefined : proven.has(".") ? "." : ",";

  return indexes.map((index, position): Column => {
    const [tally, name] = [tallies[index], names[position]];
    const note = (code: string, text: string): Note => ({ code, message: `${file}, column ${quoted(name)}: ${text}` });
    const notes: Column["notes"] = { numbers: [], categories: [] };
    const inDoubt = tally.doubtful[","] > 0 || (tally.doubtful["."] > 0 && (reader.continental || proven.has(",")));
    const ownMark = options.decimal ?? provenMark(tally);
    const mark = ownMark ?? (inDoubt ? fileMark : ".");
    if (!ownMark && mark && tally.doubtful[mark === "." ? "," : "."] > 0) {
      const example = mark === "." ? "1,234" : "1.234";
      notes.numbers.push(
        note(
          "thousands",
          `numbers such as ${example} are read as 1234, as the other columns suggest. --decimal sets the decimal mark.`,
        ),
      );
    }
    const [common, count] = [...tally.units].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))[0] ?? ["", 0];
    const unit = /[%‰]/.test(common) && 2 * count < tally.numbers ? "" : common;
    if (unit) notes.numbers.push(note("unit-sign", `the sign ${unit} is left off, so 12${unit} is read as 12.`));
    const words = [...tally.distinctWords];
    const verbatim = chosen.get(position) === "text";
    if (tally.notAvailable > 0 && !verbatim && words.length > 0 && words.every((word) => /^[A-Z]{2}$/.test(word))) {
      notes.categories.push(
        note(
          "missing-code",
          `NA is read as missing. If it is a code like the others, pass --types ${quoted(`${name}=text`)}.`,
        ),
      );
    }
    // pandas and R write row numbers first, without a name. As a feature they would give away the order of the rows.
    const rowNumbers =
      index === 0 && indexes.length > 1 && tally.onlyIntegers && /^(?:Unnamed: 0)?$/.test(header?.[0] ?? "-");
    const type = chosen.get(position) ?? (rowNumbers && found[index] === "number" ? "text" : found[index]);
    const logical = tally.numbers === 0 && words.every((word) => !Number.isNaN(truthValue(word)));
    return { name, type, index, mark, unit, logical, verbatim, notes };
  });
}
