import type { Note } from "@densitas/schemas";
import { columnName, filterRows, type Sample, selectColumns, totalWeight, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes } from "../data/training.ts";
import { DensitasError, optionError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { counted, quoted } from "../wording.ts";
import { checkEdges, evenEdges, MAX_BINS } from "./axis.ts";
import { endsOf } from "./ends.ts";
import { interquartileRange } from "./quartiles.ts";

const RULES = ["sturges", "scott", "freedman-diaconis"] as const;
/** The most bins that a rule may ask for. */
const MAX_RULE_BINS = 10_000;
/** The most bins of all columns together. */
const MAX_ALL_BINS = 1_000_000;

/** Options of a histogram. */
export interface HistogramOptions {
  /** A count of equal bins, a rule for that count, the edges, or the edges of each column. */
  readonly bins?: number | (typeof RULES)[number] | Vector | Matrix;
  /** The two ends, or those of each column; by default the least and the greatest value. */
  readonly range?: Vector | Matrix;
}

function eachColumn(given: Vector | Matrix): Matrix {
  return Array.isArray(given[0]) ? (given as Matrix) : [given as Vector];
}

function forColumn(given: Vector | Matrix, column: number, dimension: number, option: string): Vector {
  if (!Array.isArray(given[0])) {
    checkTotal(given.length - 1, dimension);
    return given as Vector;
  }
  if (given.length === dimension) return (given as Matrix)[column];
  const message = `${option} is given for ${counted(given.length, "column")}, but the data has ${dimension}`;
  throw optionError(option, message);
}

/** Refuses options that no data could satisfy. */
export function checkOptions({ bins, range: ends }: HistogramOptions): void {
  const refuse = (message: string): DensitasError => optionError("bins", message);
  for (const pair of ends ? eachColumn(ends) : [])
    checkEdges(pair.length === 2 ? pair : [], 2, "invalid-option", "range");
  if (Array.isArray(bins)) {
    if (ends) throw refuse("give the edges of the bins or a range, not both");
    for (const edges of eachColumn(bins)) checkEdges(edges, 2, "invalid-option", "bins");
  } else if (typeof bins === "number") {
    if (!(Number.isInteger(bins) && bins > 0 && bins <= MAX_BINS)) {
      throw refuse(`a histogram takes from 1 to ${counted(MAX_BINS, "bin")}, not ${bins}`);
    }
  } else if (bins !== undefined && !RULES.some((rule) => rule === bins)) {
    throw refuse(`bins must be a count, a list of edges or one of ${RULES.join(", ")}, not ${quoted(String(bins))}`);
  }
}

function checkTotal(bins: number, dimension: number): void {
  if (bins * dimension <= MAX_ALL_BINS) return;
  const message = `${counted(bins, "bin")} for each of ${dimension} columns are more than the limit of ${counted(MAX_ALL_BINS, "bin")} in all`;
  throw new DensitasError("limit-exceeded", message, { option: "bins" });
}

/** The edges of so many columns, where the options settle them without the data. */
export function fixedEdges({ bins, range: ends }: HistogramOptions): ((dimension: number) => Matrix) | undefined {
  if (typeof bins === "object")
    return (dimension) => range(dimension).map((at) => forColumn(bins, at, dimension, "bins"));
  if (typeof bins !== "number" || !ends) return undefined;
  const edges = eachColumn(ends).map(([low, high]) => evenEdges(low, high, bins));
  return (dimension) =>
    range(dimension).map((at) => forColumn(Array.isArray(ends[0]) ? edges : edges[0], at, dimension, "range"));
}

/** How many bins a rule asks for across `length`, for one of `dimension` columns. */
function countByRule(
  rule: string | undefined,
  sample: Sample,
  ends: Vector,
  length: number,
  dimension: number,
): number {
  if (!(ends[0] < ends[1])) return 1;
  const weight = totalWeight(sample);
  // Weights that average below 1 are shares, not frequencies.
  const n = Math.max(weight, sample.size);
  const shrinkage = n ** (-1 / (dimension + 2));
  const sturges = (length / (ends[1] - ends[0])) * (Math.log2(n) + 1);
  if (rule === "sturges") return sturges;
  const spread = rule === "scott" || (!rule && dimension > 1) ? 0 : interquartileRange(sample, ends);
  const sd = (): number => Math.sqrt(summarizeMoments(sample).scatter[0][0] / weight);
  const count = length / shrinkage / (2 * spread || Math.cbrt(24 * Math.sqrt(Math.PI)) * sd());
  if (rule) return count;
  return Math.min(Math.max(dimension > 1 ? sturges / 2 : sturges, count), 2 * Math.sqrt(n), MAX_RULE_BINS);
}

/** The edges of each column, from its values, which `present` gives. A column without spread gets a single edge. */
export function chooseEdges(
  options: HistogramOptions,
  sample: Sample,
  present: (column: Sample) => Sample = (column) => column,
): { edges: Matrix; notes: Note[] } {
  const dimension = sample.columns.length;
  const fixed = fixedEdges(options);
  if (fixed) return { edges: fixed(dimension), notes: [] };
  if (typeof options.bins === "number") checkTotal(options.bins, dimension);
  const most = Math.min(MAX_RULE_BINS, Math.floor(MAX_ALL_BINS / dimension));
  const notes: Note[] = [];
  const edges = range(dimension).map((index) => {
    const column = present(selectColumns(sample, [index]));
    if (column.size === 0) return [0];
    const name = columnName(sample.variables, index);
    const given = options.range && forColumn(options.range, index, dimension, "range");
    const [low, high] = given ?? endsOf(column);
    if (high - low === Infinity)
      throw new DensitasError("out-of-range", `${name} spans too much to bin; use other units`);
    if (low === high) return [low];
    let count = options.bins;
    if (typeof count !== "number") {
      const [values] = column.columns;
      const inside = given ? filterRows(column, (row) => values[row] >= low && values[row] <= high) : column;
      count = Math.max(
        1,
        Math.ceil(
          countByRule(
            count as string | undefined,
            inside,
            given ? endsOf(inside) : [low, high],
            high - low,
            dimension,
          ) - 1e-9,
        ),
      );
      if (count > most) {
        const message = `The rule asks for ${count.toPrecision(2)} bins for ${name}, so it was held to ${counted(most, "bin")}. A range would leave far values out.`;
        notes.push({ code: "capped-bins", message });
        count = most;
      }
    }
    const even = evenEdges(low, high, count);
    if (even.length <= count) {
      const message = `The values of ${name} lie so close together that there is room for only ${counted(even.length - 1, "bin")}.`;
      notes.push({ code: "capped-bins", message });
    }
    return even;
  });
  const constant = variablesOf(dimension, sample.variables).filter((_, index) => edges[index].length === 1);
  return { edges, notes: [...droppedColumnNotes(constant, "constant"), ...notes] };
}
