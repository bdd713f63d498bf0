import type { IncompleteMoments, Moments } from "@densitas/schemas";
import { others, range, sum } from "../../numeric/arrays.ts";
import { squareMatrix } from "../../numeric/matrix.ts";
import { selectMoments, varies } from "../../summaries/moments.ts";
import { expectAndMaximize, ROUGH_TOLERANCE, unrelated } from "./em.ts";
import { grouped, joinGroups, presentMoments, selectIncomplete, weightOf } from "./summary.ts";

/** The numbers that the statistics of one class may hold before they are folded. */
const MAX_HELD = 1 << 20;

/** How many numbers the statistics hold. */
export function sizeOf({ dimension, groups, rows }: IncompleteMoments): number {
  return rows.length * dimension + sum(groups.map(({ moments }) => moments.origin.length ** 2));
}

/**
 * The statistics as one set of moments, with missing cells integrated out under the fit to these rows.
 * That fit stays as it is; a fit to further rows can no longer revise what was expected of these cells.
 */
export function folded(summary: IncompleteMoments, tolerance = ROUGH_TOLERANCE): IncompleteMoments {
  const columns = presentMoments(summary);
  const seen = range(summary.dimension).filter((column) => columns[column]);
  if (seen.length === 0) return summary;
  const single = seen.map((column) => columns[column] as Moments);
  const varying = range(seen.length).filter((at) => varies(single[at]));
  const present = varying.map((at) => single[at]);
  const own = selectIncomplete(
    summary,
    varying.map((at) => seen[at]),
  );
  const options = { shared: true, tolerance, keepRedundant: true };
  const fit =
    varying.length > 0 ? expectAndMaximize([{ summary: own, present }], present, options).moments[0] : undefined;
  const weight = weightOf(summary);
  const places = seen.map((_, at) => varying.indexOf(at));
  const fitted = places.map((place, at) => (fit && place >= 0 ? selectMoments(fit, [place]) : single[at]));
  const scale = weight / (fit?.weight ?? weight);
  const scatter = squareMatrix(seen.length, (i, j) => scale * (fit?.scatter[places[i]]?.[places[j]] ?? 0));
  const moments = { ...unrelated(fitted, weight), scatter };
  return { ...summary, groups: [{ missing: others(summary.dimension, seen), moments }], rows: [], folded: weight };
}

/** The statistics of both sets of rows together: exact, unless they grow past the budget. */
export function mergeIncomplete(a: IncompleteMoments, b: IncompleteMoments): IncompleteMoments {
  const groups = joinGroups([...a.groups, ...b.groups]);
  const both = { ...a, groups, rows: a.rows.concat(b.rows), folded: a.folded + b.folded };
  const budget = Math.max(MAX_HELD, 20 * a.dimension ** 2);
  if (sizeOf(both) <= budget) return both;
  const smaller = grouped(both);
  return sizeOf(smaller) <= budget / 2 ? smaller : folded(smaller);
}
