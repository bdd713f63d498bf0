import { DensitasError, type Note } from "@densitas/core";
import { counted, listed, nameFinder, quoted, withoutClosingZero } from "@densitas/core/internal";
import type { CodedCells } from "@densitas/schemas";

/** The most categories that a column of a model may have. */
export const MAX_CATEGORIES = 100_000;

/** Turns each batch's own codes into those of one list of categories. */
export interface Coder {
  readonly categories: readonly string[];
  code(cells: CodedCells): Float64Array;
  notes(): Note[];
}

function recoded({ codes }: CodedCells, places: readonly number[]): Float64Array {
  const result = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) result[row] = codes[row] >= 0 ? places[codes[row]] : Number.NaN;
  return result;
}

/** A name without its case, width, accents, spaces, a closing .0 and the punctuation of prose. Signs stay: A- is not A, nor 1.5 15. */
function bare(name: string): string {
  return withoutClosingZero(name.normalize("NFKD").toLowerCase())
    .replace(/(?<=\p{Script=Latin})\p{M}+|\p{Cf}/gu, "")
    .replace(/(?<=\p{L})[\s_.-]+(?=\p{L})|^["'“‘\s]+|["'”’.,;:。\s]+$/gu, "");
}

/** Names the values that look like spellings of one. */
export function twinNotes(column: string, categories: readonly string[]): Note[] {
  const groups = new Map<string, string[]>();
  for (const name of categories) {
    const key = bare(name) || name;
    groups.set(key, [...(groups.get(key) ?? []), name]);
  }
  const twins = [...groups.values()].filter((group) => group.length > 1);
  const inCase = (group: string[]): boolean => group.every((name) => name.toLowerCase() === group[0].toLowerCase());
  return [
    { code: "case-twins", difference: "case", found: twins.filter(inCase) },
    {
      code: "spelling-twins",
      difference: "punctuation, spaces, a closing .0 or the form of their letters",
      found: twins.filter((group) => !inCase(group)),
    },
  ].flatMap(({ code, difference, found }) => {
    const names = listed(found.map((group) => group.map(quoted).join(" / ")));
    const message = `In column ${quoted(column)}, values that differ only in ${difference} were kept apart: ${names}.`;
    return found.length > 0 ? [{ code, message }] : [];
  });
}

/** For learning: a new value is appended to the list. */
export function growingCoder(column: string, earlier: readonly string[] = [], limit = MAX_CATEGORIES): Coder {
  const places = new Map(earlier.map((name, index) => [name, index]));
  const categories = [...earlier];
  const placeOf = (name: string): number => {
    const place = places.get(name) ?? categories.push(name) - 1;
    places.set(name, place);
    if (place < limit) return place;
    const rest = earlier.length > 0 ? ", with those of the model" : "; are they measurements or identifiers?";
    const message = `column ${quoted(column)} has more than ${counted(limit, "distinct value")}${rest}`;
    throw new DensitasError("limit-exceeded", message, { column });
  };
  return {
    categories,
    code: (cells) => recoded(cells, cells.categories.map(placeOf)),
    notes: () => twinNotes(column, categories),
  };
}

/** For using a model: a value matches regardless of case where only one can be meant; an unseen one gets `unseen.code`. */
export function fixedCoder(
  column: string,
  categories: readonly string[],
  unseen = { code: Number.NaN, effect: "count as missing" },
): Coder {
  const find = nameFinder(categories);
  const strangers = new Set<string>();
  const placeOf = (name: string): number => {
    const place = find(name);
    if (place >= 0) return place;
    if (strangers.size < 100) strangers.add(name);
    return unseen.code;
  };
  return {
    categories,
    code: (cells) => recoded(cells, cells.categories.map(placeOf)),
    notes() {
      const shown = [...strangers].slice(0, 5).map(quoted).join(", ") + (strangers.size > 5 ? ", …" : "");
      const message = `In column ${quoted(column)}, values that the model has not seen ${unseen.effect}: ${shown}.`;
      return strangers.size > 0 ? [{ code: "unseen-category", message }] : [];
    },
  };
}
