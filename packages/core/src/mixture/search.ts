import { type Sample, totalWeight } from "../data/sample.ts";
import { range, sum } from "../numeric/arrays.ts";
import type { Random } from "../numeric/random.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { type Component, maximization, type Setting } from "./component.ts";
import { type Climb, climb } from "./em.ts";
import { clusteredStart, splitStart } from "./starts.ts";

/** The most components that BIC may choose. */
export const MAX_CHOSEN = 16;

/** A search for the best mixture of a bounded number of complete rows. */
export interface Search {
  readonly setting: Setting;
  readonly sample: Sample;
  /** How many rows they count as. */
  readonly rows: number;
  readonly random: Random;
  readonly restarts: number;
  readonly maxIterations: number;
}

/** How many parameters a mixture has. */
export function parameterCount(components: readonly Component[]): number {
  const { rank } = components[0].whitening;
  return components.length * (1 + (rank * (rank + 3)) / 2) - 1;
}

/** Whether a component has so few of the rows that chance alone can make it narrow. */
function isSlight({ weight, whitening }: Component, rows: number): boolean {
  return weight * rows < whitening.rank + 3.5;
}

/** The component, if any, that has collapsed onto tied values, where its likelihood says more of the rounding than of the data. */
export function onTies(components: readonly Component[], rows: number): Component | undefined {
  const held = components.filter((component) => component.held);
  // Several that share one heap count as one, or each could pass for slight.
  const shared = (own: Component): number =>
    sum(
      held
        .filter(({ mean }) => mean.every((x, i) => (x - own.mean[i]) ** 2 <= own.covariance[i][i] / 4))
        .map(({ weight }) => weight),
    );
  return held.find((component) => !isSlight({ ...component, weight: shared(component) }, rows));
}

/** BIC, with a charge on slight components for all that a lucky cluster of their rows could gain. */
function criterion({ sample, rows }: Search, { components, logLikelihood }: Climb): number {
  const slight = components.length === 1 ? [] : components.filter((component) => isSlight(component, rows));
  const charge = sum(slight.map(({ weight, whitening }) => 2 * Math.max(1, weight * rows) * whitening.rank));
  return (
    (parameterCount(components) + charge) * Math.log(rows) - (2 * logLikelihood * rows) / totalWeight(sample) ||
    Infinity
  );
}

/** The best first, and those collapsed onto ties last. */
function ranked(search: Search, climbs: readonly Climb[]): Climb[] {
  const tied = ({ components }: Climb): number => (onTies(components, search.rows) ? 1 : 0);
  return climbs.toSorted((a, b) => tied(a) - tied(b) || criterion(search, a) - criterion(search, b));
}

/** The one normal of all the rows. */
function single({ setting, sample }: Search): Climb {
  const components = maximization({ ...setting, levels: setting.levels.map(() => new Float64Array(0)) }, [
    summarizeMoments(sample),
  ]);
  return climb(setting, { complete: sample }, { components }, { steps: 0, tolerance: Infinity });
}

/** Climbs a little way from each start, and then on from the best. Starts alternate between k-means and splits of `smaller`. */
function bestOfStarts(
  search: Search,
  count: number,
  smaller: Climb | undefined,
  effort: number,
  known: readonly Climb[] = [],
): Climb | undefined {
  const { setting, sample, random, rows, restarts, maxIterations } = search;
  const advance = (start: Pick<Climb, "components">, steps: number, gain: number): Climb =>
    climb(setting, { complete: sample }, start, {
      steps: Math.min(maxIterations, effort * steps),
      tolerance: gain / rows / effort ** 2,
      hopeless: (components) => onTies(components, rows) !== undefined,
    });
  const starts = range(restarts).map((turn) =>
    turn % 2 === 0 || !smaller
      ? clusteredStart(setting, sample, count, random, turn % 4 === 0 ? 10 : 1)
      : splitStart(setting, smaller.components, turn % 4 === 1 ? "beside" : "inside", random),
  );
  if (starts[0].length < count) return undefined;
  const tried = starts.filter(({ length }) => length === count).map((components) => advance({ components }, 9, 0.1));
  const finished: Climb[] = [];
  for (const start of ranked(search, [...tried, ...known])) {
    finished.push(advance(start, 45, 0.02));
    if (finished.filter(({ components }) => !onTies(components, rows)).length >= Math.min(effort, 3)) break;
  }
  return ranked(search, finished)[0];
}

/** Adds one component at a time, while `wanted` says so and there are distinct rows for it. Gives the best of each count. */
function grow(search: Search, wanted: (found: readonly Climb[]) => boolean): Climb[] {
  const found = [single(search)];
  while (wanted(found)) {
    const best = bestOfStarts(search, found.length + 1, found.at(-1), 1);
    if (!best) break;
    found.push(best);
  }
  return found;
}

/** The best mixture of so many components; none where there are too few distinct rows. */
export function searchCount(search: Search, count: number): Climb | undefined {
  if (count === 1) return single(search);
  // Growing finds small clusters that k-means passes over, but costs as the square of the count.
  if (search.restarts === 1 || count > MAX_CHOSEN) return bestOfStarts(search, count, undefined, 4);
  const grown = grow({ ...search, restarts: Math.ceil(search.restarts / 2) }, ({ length }) => length < count);
  return bestOfStarts(search, count, grown[count - 2], 4, grown.slice(count - 1));
}

/**
 * Adds components until two more have not lowered BIC. Gives the best of each count, the best of all first, and
 * the component on tied values that would have won in its place, if any.
 */
export function searchCounts(search: Search): { found: Climb[]; tied?: Component } {
  const most = Math.min(MAX_CHOSEN, search.rows / (search.sample.columns.length - search.setting.ignored.length + 2));
  const found = grow(
    search,
    (all) => all.length + 1 <= most && all.length < ranked(search, all)[0].components.length + 2,
  );
  const lowest = found.reduce((a, b) => (criterion(search, b) < criterion(search, a) ? b : a));
  return { found: ranked(search, found), tied: onTies(lowest.components, search.rows) };
}
