import { spelling } from "./cells/number.ts";
import { isMissingNumber, kindOf } from "./cells/words.ts";
import type { Grid } from "./grid.ts";

// Rows that sum up others. Their labels can be classes too, as Total is beside Partial, so a label alone proves little.

/** What spreadsheets call a sum, in their commonest languages. */
const sumWord = "total[es]?|totaal|sum|summe|gesamt|итого|合计|合計";
/** These are also names or everyday words, as Somme is a place, so only their figures can prove them sums. */
const anySumWord = `${sumWord}|summa|somme|suma|ergebnis|итог|汇总|集計`;
/** The sum of a group or of all groups. */
const levelWord =
  "(?:grand |sub[- ]?|sous-)(?:total[es]?|totaal|sum)|(?:zwischen|gesamt|teil)(?:summe|ergebnis)|total g[eé]n[eé]ral|total geral|totale complessivo|eindtotaal|общий итог|[总小]计|[総小]計";
const statisticWord = "mean|median|avg\\.?|mittelwert|moyenne|std?\\.? ?dev\\.?|standard deviation";

const summaryWord = new RegExp(`^(?:${sumWord}|${levelWord}|${statisticWord})(?: \\(.*\\))?:?$`, "i");
const seldomClass = new RegExp(`^(?:${levelWord})`, "i");
/** Such as "East Total", which spreadsheets write under each group. */
const groupTotal = new RegExp(
  `^(?:sub-?|sous-)?(?:${anySumWord})(?![\\p{L}\\d])| (?:sub-?)?(?:${anySumWord}):?$`,
  "iu",
);

/** A label that is absent from this many rows is unlikely to be a class. */
export const rowsWithoutClass = 10;
/** So many of a label's rows are looked at in each grid, which keeps a class of that name cheap. */
const mostLookedAt = 50;

/** Whether a cell is a word such as Total or Mean. */
export const isSummaryWord = (cell: string): boolean => summaryWord.test(cell);

/** Whether a cell could label a total. */
export const mayLabelTotal = (cell: string): boolean => summaryWord.test(cell) || groupTotal.test(cell);

/** The one word of a row that otherwise holds only figures. */
export function loneWord(cells: readonly string[]): string | undefined {
  const words = cells.filter((cell) => kindOf(cell) === "word" && !isMissingNumber(cell));
  return words.length === 1 && cells.filter((cell) => cell !== "").length > 1 ? words[0] : undefined;
}

/** Counts of the rows with some label. */
export interface Evidence {
  /** Those that were looked at. */
  readonly rows: number;
  /** Those with no other word. */
  readonly alone: number;
  /** Those that hold the sums of the rows above. */
  readonly addingUp: number;
  /** Those directly under a row with the same label, as totals never are. */
  readonly inRuns: number;
}

/** Adds evidence on a label to what is known. */
export function addEvidence(known: Map<string, Evidence>, label: string, more: Evidence): void {
  const sum = (key: keyof Evidence): number => (known.get(label)?.[key] ?? 0) + more[key];
  known.set(label, { rows: sum("rows"), alone: sum("alone"), addingUp: sum("addingUp"), inRuns: sum("inRuns") });
}

/** Whether half of a row's figures are, but for rounding, the sums of the rows from `first` up to it. */
function addsUp({ width, values, text }: Grid, first: number, row: number): boolean {
  if (row - first < 2) return false;
  return ([".", ","] as const).some((mark) => {
    const figure = (cell: number): number =>
      (Number.isNaN(values[cell]) ? spelling(text(cell))?.[mark] : values[cell]) || 0;
    const columns = [...Array(width).keys()].filter((column) => figure(row * width + column) !== 0);
    const sums = columns.filter((column) => {
      let sum = 0;
      for (let above = first; above < row; above++) sum += figure(above * width + column);
      return Math.abs(sum / figure(row * width + column) - 1) < 1e-3;
    });
    return sums.length > 0 && 2 * sums.length >= columns.length;
  });
}

/** The evidence that a grid holds on some labels of one column. */
export function weighLabels(grid: Grid, column: number, labels: ReadonlySet<string>): Map<string, Evidence> {
  const { size, width, text } = grid;
  const known = new Map<string, Evidence>();
  for (let row = 0, first = 0; row < size; row++) {
    const label = text(row * width + column);
    if (!labels.has(label)) continue;
    if ((known.get(label)?.rows ?? 0) < mostLookedAt) {
      const cells = Array.from({ length: width }, (_, at) => text(row * width + at));
      addEvidence(known, label, {
        rows: 1,
        alone: Number(loneWord(cells) === label),
        addingUp: Number(addsUp(grid, first, row)),
        inRuns: Number(row > 0 && text((row - 1) * width + column) === label),
      });
    }
    first = row + 1;
  }
  return known;
}

/** Those of some labels whose rows are totals, in a table of this many rows. */
export function provenTotals(known: ReadonlyMap<string, Evidence>, tableSize: number): Set<string> {
  const proven = [...known].filter(([label, { rows, alone, addingUp, inRuns }]) => {
    const single = rows === 1 && alone === 1 && tableSize > rowsWithoutClass;
    return 2 * addingUp >= rows || (isSummaryWord(label) && (single || (seldomClass.test(label) && inRuns === 0)));
  });
  return new Set(proven.map(([label]) => label));
}
