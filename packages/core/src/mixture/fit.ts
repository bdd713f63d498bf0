import type { Note } from "@densitas/schemas";
import { type Sample, totalWeight } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { sortedTally } from "../inference/tally.ts";
import { randomSource, type Seed } from "../numeric/random.ts";
import { counted, listed } from "../wording.ts";
import type { Component, Setting } from "./component.ts";
import { type Climb, climb } from "./em.ts";
import type { Rows } from "./expectation.ts";
import { type MixtureParams, toComponents } from "./gaussian-mixture.ts";
import { drawnRows, inRuns } from "./reduce.ts";
import { MAX_CHOSEN, onTies, type Search, searchCount, searchCounts } from "./search.ts";

/** Options of a mixture of normals. */
export interface MixtureOptions {
  /** By default the number of least BIC. */
  readonly components?: number;
  /** How many starts to try for each number of components: by default 8, or 4 while choosing that number. */
  readonly restarts?: number;
  /** The most EM steps of one climb. By default as many as a fixed amount of work allows. */
  readonly maxIterations?: number;
  /** The log-likelihood for each row that may remain to be gained. By default far below what sampling error moves. */
  readonly tolerance?: number;
  /** With "log", the logarithm of one positive column is the mixture. */
  readonly scale?: "linear" | "log";
  /** The parameters to climb from, such as those of an earlier fit, in place of a search. */
  readonly start?: MixtureParams;
  readonly seed?: Seed;
}

/** What to fit. One column comes as its distinct values in ascending order, with their weights. */
export interface Problem extends Omit<Setting, "levels"> {
  readonly rows: Rows;
  /** Complete rows to search on. */
  readonly searched: Sample;
  /** How many rows all that counts as. */
  readonly count: number;
}

/** The rows that the search takes of several columns. */
function searchRows(dimension: number): number {
  return Math.max(4000, 40 * dimension);
}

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
    const least = components ? 100 : stages.length > 1 ? Number(from.converged) : 24;
    const steps = maxIterations ?? Math.min(most, Math.max(least, stepsWithin(work, rows, from.components.length)));
    return climb(setting, rows, from, { steps, tolerance });
  }, start);
}

function givenStart(params: MixtureParams, { covariance, ignored }: Setting): Climb {
  const components = toComponents(params, ignored);
  if (components[0].mean.length !== covariance.length) {
    throw new DensitasError("invalid-option", "the start is of another number of columns than the data", {
      option: "start",
    });
  }
  return { components, logLikelihood: -Infinity, slowness: 0, converged: false, steps: 0 };
}

function place({ mean }: Component, { scale }: MixtureOptions): string {
  const shown = mean.slice(0, 4).map((value) => Number((scale === "log" ? Math.exp(value) : value).toPrecision(4)));
  return mean.length === 1 ? String(shown[0]) : `(${shown.join(", ")}${mean.length > 4 ? ", …" : ""})`;
}

function climbNotes({ components, converged, steps }: Climb, options: MixtureOptions): Note[] {
  const notes: Note[] = [];
  const held = components.filter((component) => component.held).map((component) => place(component, options));
  if (held.length > 0) {
    const subject = held.length > 1 ? `The components at ${listed(held)}` : `The component at ${held[0]}`;
    const message = `${subject} collapsed onto tied or lone values, where the likelihood has no maximum. The spread there was held at half the gap between neighbouring values.`;
    notes.push({ code: "collapsed-component", message });
  }
  if (!converged) {
    const message = `EM was stopped after ${counted(steps, "step")}, short of the maximum of the likelihood.`;
    notes.push({ code: "no-convergence", message });
  }
  return notes;
}

/** Searches on a bounded number of rows, and then climbs to the maximum on all. */
export function fitComponents(problem: Problem, options: MixtureOptions): Climb & { notes: Note[] } {
  const { rows, searched, count } = problem;
  const dimension = searched.columns.length;
  const random = randomSource(options.seed);
  const most = Math.max(searchRows(dimension), 20 * (options.components ?? 0) * dimension);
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
  const chosen = result.components.length;
  const basis = drawn ? `, on a random ${counted(most, "row")}` : "";
  const limit = chosen === MAX_CHOSEN ? ", which is the most that it tries" : "";
  const notes = [{ code: "chosen-components", message: `BIC chose ${counted(chosen, "component")}${basis}${limit}.` }];
  if (tied) {
    const message = `Mixtures in which a component collapsed onto tied values, as one did at ${place(tied, options)}, were passed over.`;
    notes.push({ code: "collapsed-component", message });
  }
  return { ...result, notes: [...notes, ...climbNotes(result, options)] };
}
