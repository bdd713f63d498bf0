// The members that are tried, and the fitting of their layouts.
import type { Sample } from "../data/sample.ts";
import type { Random } from "../numeric/random.ts";
import type { Axis } from "./axes.ts";
import { rankColumns, tellingCount } from "./columns.ts";
import type { Shape } from "./distances.ts";
import { type FilledClass, fillClasses } from "./filling.ts";
import { diagonalSummaries, fullSummaries, ROWS_PER_PART, type Summaries } from "./layout.ts";

/** A shape whose strength is given for each column, since the number of columns differs from fold to fold. */
export type Recipe = readonly [strength: number | null, shrinkage: number, toward: Shape["toward"]];

/** A layout to try, and the members to make from it. */
export interface Plan {
  readonly warped: boolean;
  /** The most parts in a class; 0 for whole classes without correlations. */
  readonly parts: number;
  /** Whether it takes only the columns that stand out from noise. */
  readonly telling: boolean;
  /** The most columns that it takes, the most telling first. */
  readonly width: number;
  readonly recipes: readonly Recipe[];
}

/** The most that the covariances of one member may cost to factor, as their number × columns³. */
const MAX_FACTORING = 120 * 64 ** 3;
/** The most parts in one layout, over all classes. */
const MAX_PARTS = 320;
/** The most numbers in the scatter matrices of one layout. */
const MAX_CELLS = 1e6;

const NAIVE: Recipe[] = [[0, 1, "variances"]];
const SHARED: Recipe[] = [
  [null, 1e-6, "variances"],
  [null, 0.5, "variances"],
];
const WHOLE: Recipe[] = [
  [0.25, 0.001, "variances"],
  [4, 0.001, "variances"],
  [0.25, 0.1, "variances"],
  [1, 0.5, "variances"],
  [0.25, 0.5, "ranges"],
];
const TELLING: Recipe[] = [
  [0.25, 0.001, "variances"],
  [1, 0.1, "variances"],
  [null, 0.1, "variances"],
];
const BY_VARIANCES: Recipe[] = [[0.25, 0.1, "variances"]];
const BY_RANGES: Recipe[] = [[0.25, 0.3, "ranges"]];

/** The shape of a recipe in this layout. */
export function shapeOf([perColumn, shrinkage, toward]: Recipe, { columns, diagonal }: Summaries): Shape {
  return { strength: perColumn === null ? null : (diagonal ? 3 : 1) + perColumn * columns.length, shrinkage, toward };
}

/** The plans that suit classes of these sizes; none without a numeric column. */
export function plansFor(sizes: readonly number[], axes: readonly Axis[]): Plan[] {
  const dimension = axes.length;
  if (dimension === 0) return [];
  const mostParts = Math.min(MAX_PARTS / sizes.length, Math.max(...sizes) / ROWS_PER_PART);
  const [few, many] = [4, 12].map((parts) => Math.floor(Math.min(parts, mostParts)));
  const widthFor = (covariances: number): number => {
    const affordable = Math.min(Math.cbrt(MAX_FACTORING / covariances), Math.sqrt(MAX_CELLS / sizes.length));
    return Math.min(dimension, Math.floor(affordable + 1e-9));
  };
  const plansOn = (warped: boolean): Plan[] => {
    const inParts = (parts: number, recipes: Recipe[]): Plan => {
      return { warped, parts, telling: false, width: widthFor(parts * sizes.length), recipes };
    };
    const naive = { ...inParts(0, NAIVE), width: dimension };
    const shared = { ...inParts(1, SHARED), width: widthFor(1) };
    const whole = inParts(1, WHOLE);
    const [forFew, forMany] = warped ? [BY_RANGES, BY_VARIANCES] : [BY_VARIANCES, BY_RANGES];
    const wholes = shared.width > whole.width ? [shared, whole] : [inParts(1, [...SHARED, ...WHOLE])];
    const inFew = few > 1 ? [inParts(few, forFew)] : [];
    const inMany = many > few ? [inParts(many, forMany)] : [];
    const telling = dimension > 1 ? [naive, inParts(1, TELLING), ...inFew] : [];
    return [naive, ...wholes, ...inFew, ...inMany, ...telling.map((plan) => ({ ...plan, telling: true }))];
  };
  return axes.some(({ power }) => power !== 1) ? [...plansOn(false), ...plansOn(true)] : plansOn(false);
}

/** Fits plans to these classes, which are on their axes. It gives nothing where no column varies. */
export function layoutFitter(classes: readonly Sample[], random: Random): (plan: Plan) => Summaries | undefined {
  const ranked = rankColumns(classes);
  // Plans of one width take the same columns, so they share the work of filling in missing cells.
  const filledByWidth = new Map<number, FilledClass[]>();
  return ({ parts, telling, width }) => {
    const profiles = ranked
      .slice(0, telling ? Math.min(width, tellingCount(ranked)) : width)
      .sort((a, b) => a.column - b.column);
    if (profiles.length === 0) return undefined;
    if (parts === 0) return diagonalSummaries(classes, profiles);
    const filled = filledByWidth.get(profiles.length) ?? fillClasses(classes, profiles);
    filledByWidth.set(profiles.length, filled);
    return fullSummaries(filled, profiles, parts, random);
  };
}
