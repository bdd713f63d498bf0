import type { SavedWarp } from "@densitas/schemas";
import { type Sample, totalWeight } from "../../../data/sample.ts";
import { sortedTally } from "../../../data/tally.ts";
import { dot, sum } from "../../../numeric/arrays.ts";
import { squareMatrix } from "../../../numeric/matrix.ts";
import { checkSpread, covarianceOf, meanOf, mergeMoments, summarizeMoments } from "../../../summaries/moments.ts";
import { type ParzenDensity, parzenDensity } from "../../density.ts";
import { medianGap } from "../../rules/spread.ts";
import { UNWARPED, warpOf } from "../warp.ts";
import { columnWarp } from "./column-warp.ts";
import { type Form, shapesOf } from "./forms.ts";

/** Classes may have windows that are never narrower than this share of a column's range. */
const RANGE_SHARE = 0.25;

/** A warp for each column, and what the windows of all folds share under them. */
export interface Frame {
  readonly warps: readonly SavedWarp[];
  /** Of each warped column: its variance over all classes, and the least width of a window. */
  readonly overall: readonly number[];
  readonly floors: readonly number[];
  /** The mean log Jacobian of a row, which makes densities under different warps comparable. */
  readonly logSlope: number;
}

/** The rows with each column warped. */
export function warpedRows<Rows extends Sample>(sample: Rows, warps: readonly SavedWarp[]): Rows {
  const columns = sample.columns.map((column, axis) =>
    warps[axis] === UNWARPED ? column : column.map(warpOf(warps[axis]).forward),
  );
  return { ...sample, columns };
}

function frameOf(classes: readonly Sample[], chosen: Sample, warps: readonly SavedWarp[]): Frame {
  const all = classes.map((sample) => summarizeMoments(warpedRows(sample, warps))).reduce(mergeMoments);
  checkSpread(all, chosen.variables);
  const { columns, weights } = warpedRows(chosen, warps);
  // A density of rounded values gains without end as its windows shrink onto them; a classifier does not.
  const floors = columns.map((column) => {
    const { values } = sortedTally(column);
    return classes.length === 1 && values.length > 1 && 2 * values.length < chosen.size ? medianGap(values) / 2 : 0;
  });
  const slopes = columns.map((column, axis) => column.map(warpOf(warps[axis]).logSlope));
  return {
    warps,
    floors,
    overall: covarianceOf(all).map((row, axis) => (all.min[axis] < all.max[axis] ? row[axis] : 0)),
    logSlope: sum(slopes.map((own) => (weights ? dot(own, weights) : sum(own)))) / totalWeight(chosen),
  };
}

/** The frames worth trying, the plainest first. `chosen` holds the distinct rows on which the choice is made. */
export function framesFor(classes: readonly Sample[], chosen: Sample): Frame[] {
  const found = chosen.columns.map((_, axis) => columnWarp(classes, chosen, axis));
  const [all, least] = [found.map(({ warp }) => warp), found.map(({ warp, needed }) => (needed ? warp : UNWARPED))];
  const plain = frameOf(classes, chosen, least);
  const frames = all.some((warp, axis) => warp !== least[axis]) ? [plain, frameOf(classes, chosen, all)] : [plain];
  if (classes.length === 1) return frames;
  // A column that seldom leaves one value has a tiny variance, and would decide alone whenever it does.
  const { min, max } = summarizeMoments(chosen);
  return [...frames, { ...plain, floors: max.map((most, axis) => RANGE_SHARE * (most - min[axis])) }];
}

/**
 * Makes the density of the warped rows of each class, for a form and a bandwidth h in standard deviations. The
 * centres keep 1 / (1 + h²) of the covariance, and the windows supply the rest.
 */
export function windowsIn(
  { warps, overall, floors }: Frame,
  classes: readonly Sample[],
  counts: readonly number[] = classes.map(({ size }) => size),
): (form: Form, bandwidth: number) => ParzenDensity[] {
  const warped = classes.map((sample) => warpedRows(sample, warps));
  const moments = warped.map(summarizeMoments);
  return (form, bandwidth) => {
    const kept = 1 / (1 + bandwidth * bandwidth);
    const pull = Math.sqrt(kept);
    return shapesOf(form, moments, counts, overall).map((shape, at) => {
      const [mean, { columns, weights }] = [meanOf(moments[at]), warped[at]];
      const variances = floors.map((floor, axis) => Math.max((1 - kept) * shape[axis][axis], floor * floor));
      const covariance = (i: number, j: number): number => (i === j ? variances[i] : (1 - kept) * shape[i][j]);
      return parzenDensity({
        kernel: "gaussian",
        bandwidth: form.slanted ? squareMatrix(mean.length, covariance) : variances.map(Math.sqrt),
        columns: columns.map((column, axis) => column.map((value) => mean[axis] + pull * (value - mean[axis]))),
        weights: weights?.slice(),
      });
    });
  };
}
