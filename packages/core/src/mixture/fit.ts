import type { Note } from "@densitas/schemas";
import { mergeEqualRows } from "../data/equal-rows.ts";
import { type Sample, totalWeight } from "../data/sample.ts";
import { sortedTally } from "../data/tally.ts";
import { DensitasError, optionError } from "../errors.ts";
import { randomSource } from "../numeric/random.ts";
import { counted } from "../wording.ts";
import type { Setting } from "./component.ts";
import { type Climb, climb } from "./em.ts";
import type { Rows } from "./expectation.ts";
import { type MixtureParams, toComponents } from "./gaussian-mixture.ts";
import { choiceNotes, climbNotes } from "./notes.ts";
import type { MixtureOptions } from "./options.ts";
import { drawnRows, inRuns } from "./reduce.ts";
import { onTies, type Search, searchCount, searchCounts } from "./search.ts";

/** What to fit. One column comes as its distinct values in ascending order, with their weights. */
export interface Problem extends Omit<Setting, "levels"> {
  readonly rows: Rows;
  /** Complete rows to search on. */
  readonly searched: Sample;
  /** How many rows all that counts as. */
  readonly count: number;
}

/** The least number of rows that the search takes of several columns. */
const SEARCH_ROWS = 4000;

/** The steps that fit in this much work, which is in rough nanoseconds. */
function stepsWithin(work: number, { complete, incomplete }: Rows, components: number): number {
  const dimension = complete.columns.length;
  const rows = complete.size + 500 + 30 * (incomplete?.sample.size ?? 0);
  return Math.floor(work / (components * rows * (10 + dimension + dimension ** 2 / 4)));
}

/** Climbs on ever more of the rows, and last on all. */
function polish(
  setting: Setting,
  stages: readonly Rows[],
  start: Climb,
  count: number,
  options: MixtureOptions,
): Climb {
  const { components, maxIterations } = options;
  // One of many fits that are compared gets less time than one that was asked for by name.
  const [work, most, power] = components ? [4e9, 10_000, 1.5] : [5e7, 1000, 2];
  const { tolerance = 1e-13 * Math.max(1, count / 1000) ** power } = options;
  return stages.reduce((from, rows) => {
    // Runs of one column leave the last stage next to nothing to do; a random sample of rows leaves more.
    const afterRuns = from.converged ? 1 : 0;
    const least = components ? 100 : stages.length > 1 ? afterRuns : 24;
    const steps = maxIterations ?? Math.min(most, Math.max(least, stepsWithin(work, rows, from.components.length)));
    return climb(setting, rows, from, { steps, tolerance });
  }, start);
}

function givenStart(params: MixtureParams, { covariance, ignored }: Setting): Climb {
  const components = toComponents(params, ignored);
  if (components[0].mean.length !== covariance.length) {
    throw optionError("start", "the start is of another number of columns than the data");
  }
  return { components, logLikelihood: -Infinity, slowness: 0, converged: false, steps: 0 };
}

/** Searches on a bounded number of rows, and then climbs to the maximum on all. */
export function fitComponents(problem: Problem, options: MixtureOptions): Climb & { notes: Note[] } {
  const { rows, count } = problem;
  const dimension = problem.searched.columns.length;
  // The search draws rows at random, so a repeated row and a weight must look the same to it.
  const searched = dimension === 1 ? problem.searched : mergeEqualRows(problem.searched);
  const random = randomSource(options.seed);
  const most = Math.max(SEARCH_ROWS, 40 * dimension, 20 * (options.components ?? 0) * dimension);
  const sample = dimension === 1 ? inRuns(searched, 0.02) : drawnRows(searched, most, random);
  const drawn = dimension > 1 && sample !== searched;
  const setting = { ...problem, levels: sample.columns.map((column) => sortedTally(column).values) };
  // In many dimensions a step is costly, and EM settles in a few.
  const brief = dimension > 32 && !options.components;
  const { components, restarts = components ? 8 : brief ? 1 : 4, maxIterations = brief ? 3 : Infinity } = options;
  const search: Search = {
    setting,
    sample,
    rows: drawn ? totalWeight(sample) : count,
    random,
    restarts,
    maxIterations,
  };
  const coarser = dimension === 1 ? [sample, inRuns(searched, 0.002)].filter((part) => part !== searched) : [];
  const stages = [...coarser.map((complete) => ({ complete })), rows];
  const finish = (start: Climb): Climb =>
    polish(
      dimension === 1 ? { ...setting, levels: searched.columns } : setting,
      start.components.length === 1 ? [rows] : stages,
      start,
      count,
      options,
    );

  if (components) {
    const start = options.start ? givenStart(options.start, setting) : searchCount(search, components);
    if (!start) {
      throw new DensitasError(
        "no-estimate",
        `there are too few distinct rows for ${counted(components, "component")}`,
        { option: "components" },
      );
    }
    const result = finish(start);
    return { ...result, notes: climbNotes(result, options) };
  }

  const { found, tied } = searchCounts(search);
  let result = found[0];
  for (const start of found) {
    result = finish(start);
    if (result.components.length === 1 || !onTies(result.components, search.rows)) break;
  }
  const choice = choiceNotes(result.components.length, drawn ? most : undefined, tied, options);
  return { ...result, notes: [...choice, ...climbNotes(result, options)] };
}
