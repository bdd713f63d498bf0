import type { ColumnType, Note, ReadOptions, TableColumn } from "@densitas/schemas";
import type { DecimalMark } from "./cells/number.ts";
import { truthValue } from "./cells/words.ts";
import { quoted } from "./fault.ts";
import { limits } from "./limits.ts";
import { findName, namesOf } from "./names.ts";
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

/** The commonest sign on a column's numbers. A percent sign on only a few of them is not the column's. */
function unitOf({ units, numbers }: Tally): string {
  const [common, count] = [...units].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))[0] ?? ["", 0];
  return /[%‰]/.test(common) && 2 * count < numbers ? "" : common;
}

/** Whether NA stands among codes of two capitals, and so may be Namibia or North America. */
function mayHaveCodeNA({ notAvailable, distinctWords }: Tally): boolean {
  return notAvailable > 0 && distinctWords.size > 0 && [...distinctWords].every((word) => /^[A-Z]{2}$/.test(word));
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
      const text = `numbers such as ${mark === "." ? "1,234" : "1.234"} are read as 1234, as the other columns suggest. --decimal sets the decimal mark.`;
      notes.numbers.push(note("thousands", text));
    }
    const unit = unitOf(tally);
    if (unit) notes.numbers.push(note("unit-sign", `the sign ${unit} is left off, so 12${unit} is read as 12.`));
    const verbatim = chosen.get(position) === "text";
    if (!verbatim && mayHaveCodeNA(tally)) {
      const text = `NA is read as missing. If it is a code like the others, pass --types ${quoted(`${name}=text`)}.`;
      notes.categories.push(note("missing-code", text));
    }
    // pandas and R write row numbers first, without a name. As a feature they would give away the order of the rows.
    const rowNumbers =
      index === 0 && indexes.length > 1 && tally.onlyIntegers && /^(?:Unnamed: 0)?$/.test(header?.[0] ?? "-");
    const type = chosen.get(position) ?? (rowNumbers && found[index] === "number" ? "text" : found[index]);
    const logical = tally.numbers === 0 && [...tally.distinctWords].every((word) => !Number.isNaN(truthValue(word)));
    return { name, type, index, mark, unit, logical, verbatim, notes };
  });
}
