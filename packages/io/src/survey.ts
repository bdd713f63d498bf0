import { type DecimalMark, spelling } from "./cells/number.ts";
import { isCompactDate, isDate, isMissing, isMissingNumber } from "./cells/words.ts";
import type { Grid } from "./grid.ts";
import { limits } from "./limits.ts";
import { addEvidence, type Evidence, mayLabelTotal, weighLabels } from "./totals.ts";

/** What a column's cells look like. Tallies add up, so the order of the rows does not matter. */
export interface Tally {
  numbers: number;
  dates: number;
  words: number;
  /** Words such as "none" that are missing values among numbers. */
  placeholders: number;
  /** Cells that read NA, which is also a code for places. */
  notAvailable: number;
  /** Numbers that prove a decimal mark, such as 1,5. */
  sure: Record<DecimalMark, number>;
  /** Numbers such as 1,234, by the mark in them. */
  doubtful: Record<DecimalMark, number>;
  /** How many numbers carry each percent or currency sign. */
  units: Map<string, number>;
  /** Distinct words and placeholders, up to one more than the limit of categories. */
  distinctWords: Set<string>;
  /** Distinct numbers, up to `fewNumbers`. */
  distinctNumbers: number[];
  onlyIntegers: boolean;
  onlyCompactDates: boolean;
  /** Words that could label totals, up to the limit of categories. */
  totalLabels: Map<string, Evidence>;
}

/** Distinct numbers are counted up to here. */
const fewNumbers = 16;

/** The tally of no cells. */
export function emptyTally(): Tally {
  return {
    numbers: 0,
    dates: 0,
    words: 0,
    placeholders: 0,
    notAvailable: 0,
    sure: { ".": 0, ",": 0 },
    doubtful: { ".": 0, ",": 0 },
    units: new Map(),
    distinctWords: new Set(),
    distinctNumbers: [],
    onlyIntegers: true,
    onlyCompactDates: true,
    totalLabels: new Map(),
  };
}

function addDistinct(numbers: number[], value: number): void {
  if (numbers.length < fewNumbers && !numbers.includes(value)) numbers.push(value);
}

function countNumber(tally: Tally, value: number, times: number): void {
  tally.numbers += times;
  tally.onlyIntegers &&= Number.isInteger(value);
  tally.onlyCompactDates &&= isCompactDate(value);
  addDistinct(tally.distinctNumbers, value);
}

function countText(tally: Tally, text: string, times: number): void {
  if (isMissing(text)) {
    if (text === "NA") tally.notAvailable += times;
    return;
  }
  const number = spelling(text);
  if (number) {
    const mark = Number.isNaN(number["."]) ? "," : ".";
    countNumber(tally, number[mark], times);
    if (mark === "," || Number.isNaN(number[","])) tally.sure[mark] += times;
    else if (number["."] !== number[","]) tally.doubtful[text.includes(",") ? "," : "."] += times;
    if (number.unit) tally.units.set(number.unit, (tally.units.get(number.unit) ?? 0) + times);
  } else if (isDate(text)) tally.dates += times;
  else {
    tally[isMissingNumber(text) ? "placeholders" : "words"] += times;
    if (tally.distinctWords.size <= limits.categories) tally.distinctWords.add(text);
  }
}

/** Counts a column's known numbers into its tally, and gives how often each of its other cells occurs. */
function countValues(
  grid: Grid,
  column: number,
  missing: readonly string[],
  tally: Tally,
): Map<string, { times: number }> {
  const { size, width, values } = grid;
  const texts = new Map<string, { times: number }>();
  for (let cell = column; cell < size * width; cell += width) {
    const value = values[cell];
    if (Number.isNaN(value)) {
      const text = grid.text(cell);
      const seen = texts.get(text);
      if (seen) seen.times++;
      else texts.set(text, { times: 1 });
    } else if (missing.length === 0 || !missing.includes(grid.text(cell))) countNumber(tally, value, 1);
  }
  return texts;
}

/** Tallies every column of a grid. Cells that the user calls `missing` are left out. */
export function survey(grid: Grid, missing: readonly string[]): Tally[] {
  const { width, assumed } = grid;
  return Array.from({ length: width }, (_, column) => {
    const tally = emptyTally();
    const texts = countValues(grid, column, missing, tally);
    for (const [text, { times }] of texts) if (!missing.includes(text)) countText(tally, text, times);
    const labels = tally.words > 0 ? [...texts.keys()].filter(mayLabelTotal) : [];
    if (labels.length > 0) tally.totalLabels = weighLabels(grid, column, new Set(labels));
    if (assumed) {
      tally.sure[assumed.mark] += assumed.sure[column];
      tally.doubtful[assumed.mark] += assumed.doubtful[column];
    }
    return tally;
  });
}

/** Adds a tally into a total. */
export function addTally(total: Tally, part: Tally): void {
  for (const key of ["numbers", "dates", "words", "placeholders", "notAvailable"] as const) total[key] += part[key];
  for (const mark of [".", ","] as const) {
    total.sure[mark] += part.sure[mark];
    total.doubtful[mark] += part.doubtful[mark];
  }
  for (const [unit, count] of part.units) total.units.set(unit, (total.units.get(unit) ?? 0) + count);
  for (const word of part.distinctWords) {
    // A copy, since a slice would keep its whole piece of the file in memory.
    if (total.distinctWords.size <= limits.categories && !total.distinctWords.has(word))
      total.distinctWords.add(structuredClone(word));
  }
  for (const [label, evidence] of part.totalLabels) {
    if (total.totalLabels.size < limits.categories) addEvidence(total.totalLabels, structuredClone(label), evidence);
  }
  for (const value of part.distinctNumbers) addDistinct(total.distinctNumbers, value);
  total.onlyIntegers &&= part.onlyIntegers;
  total.onlyCompactDates &&= part.onlyCompactDates;
}
