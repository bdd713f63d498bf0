// The members that are tried, and the fitting of their layouts.
import { type Sample, selectColumns } from "../data/sample.ts";
import { type Random, randomSource } from "../numeric/random.ts";
import { type ColumnProfile, rankColumns, tellingCount } from "./columns.ts";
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

/** The plans that suit classes of these sizes. */
export function plansFor(sizes: readonly number[], dimension: number, warps: boolean): Plan[] {
  const mostParts = Math.min(MAX_PARTS / sizes.length, Math.max(...sizes) / ROWS_PER_PART);
  const [few, many] = [4, 12].map((parts) => Math.floor(Math.min(parts, mostParts)));
  const widthFor = (covariances: number): number =>
    Math.floor(Math.min(Math.cbrt(MAX_FACTORING / covariances), Math.sqrt(MAX_CELLS / sizes.length)) + 1e-9);
  return (warps ? [false, true] : [false]).flatMap((warped) => {
    const plan = (parts: number, telling: boolean, recipes: Recipe[]): Plan => {
      const covariances = recipes === SHARED ? 1 : parts * sizes.length;
      return {
        warped,
        parts,
        telling,
        recipes,
        width: parts === 0 ? dimension : Math.min(dimension, widthFor(covariances)),
      };
    };
    const [shared, whole] = [plan(1, false, SHARED), plan(1, false, WHOLE)];
    const [first, second] = warped ? [BY_RANGES, BY_VARIANCES] : [BY_VARIANCES, BY_RANGES];
    return [
      plan(0, false, NAIVE),
      ...(shared.width > whole.width ? [shared, whole] : [{ ...whole, recipes: [...SHARED, ...WHOLE] }]),
      ...(few > 1 ? [plan(few, false, first)] : []),
      ...(many > few ? [plan(many, false, second)] : []),
      ...(dimension > 1 ? [plan(0, true, NAIVE), plan(1, true, TELLING)] : []),
      ...(dimension > 1 && few > 1 ? [plan(few, true, first)] : []),
    ];
  });
}

/** Fits plans to these classes, which are on their axes. It gives nothing where no column varies. */
export function layoutFitter(classes: readonly Sample[], seed: number | Random): (plan: Plan) => Summaries | undefined {
  const random = randomSource(seed);
  const ranked = rankColumns(classes);
  const filled = new Map<number, FilledClass[]>();
  const fill = (profiles: readonly ColumnProfile[]): FilledClass[] => {
    const columns = profiles.map(({ column }) => column);
    const own =
      filled.get(columns.length) ??
      fillClasses(
        classes.map((sample) => selectColumns(sample, columns)),
        profiles,
      );
    filled.set(columns.length, own);
    return own;
  };
  return ({ parts, telling, width }) => {
    const profiles = ranked
      .slice(0, telling ? Math.min(width, tellingCount(ranked)) : width)
      .sort((a, b) => a.column - b.column);
    if (profiles.length === 0) return undefined;
    return parts === 0 ? diagonalSummaries(classes, profiles) : fullSummaries(fill(profiles), profiles, parts, random);
  };
}
