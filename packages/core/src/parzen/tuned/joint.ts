// The default for several variables and for classes: a warp for each column, a form of window and a bandwidth,
// chosen on held-out rows. Centres are drawn in toward their mean so that the covariance is kept; with wide
// windows that makes a normal, which is the best there is when the rows are few for their dimension.
import type { Moments, Note, SavedWarp } from "@densitas/schemas";
import { joinSamples } from "../../data/join.ts";
import { type Sample, variablesOf } from "../../data/sample.ts";
import { stratifiedFolds, subsample } from "../../evaluate/folds.ts";
import { distinctRows } from "../../evaluate/folds-copies.ts";
import { tally } from "../../inference/tally.ts";
import { range, sum } from "../../numeric/arrays.ts";
import { type Matrix, squareMatrix } from "../../numeric/matrix.ts";
import { randomSource } from "../../numeric/random.ts";
import { checkSpread, covarianceOf, meanOf, mergeMoments, summarizeMoments } from "../../summaries/moments.ts";
import { listed, quoted } from "../../wording.ts";
import { type ParzenDensity, parzenDensity } from "../density.ts";
import { climbLadder } from "../ladder.ts";
import { medianGap } from "../rules/spread.ts";
import { columnWarp } from "./column-warp.ts";
import { type Form, formsFor, shapesOf } from "./forms.ts";
import { heldOutScore } from "./held-out.ts";
import { UNWARPED, warpOf } from "./warp.ts";
import { parzenWarped } from "./warped.ts";

const MOST_ROWS = 1000;
const FOLDS = 5;
const STEP = 1.5;
/** Bandwidths are in standard deviations of the data. At the widest, the estimate is all but normal. */
const [NARROWEST, WIDEST] = [1e-3, 4];
/** A later, less plain way to smooth must gain this much log likelihood on the held-out rows. */
const MARGIN = 2;

/** Makes the density of each class. */
type Builder = (form: Form, bandwidth: number) => ParzenDensity[];

/** What the windows of all folds share: the warps, and each warped column's variance and least window. */
interface Frame {
  readonly warps: readonly SavedWarp[];
  readonly overall: readonly number[];
  readonly floors: readonly number[];
}

function warpedRows(sample: Sample, warps: readonly SavedWarp[]): Sample {
  const columns = sample.columns.map((column, axis) =>
    warps[axis] === UNWARPED ? column : column.map(warpOf(warps[axis]).forward),
  );
  return { ...sample, columns };
}

function builder(
  classes: readonly Sample[],
  { warps, overall, floors }: Frame,
  counts = classes.map(({ size }) => size),
): Builder {
  const warped = classes.map((sample) => warpedRows(sample, warps));
  const moments = warped.map(summarizeMoments);
  const windows = (sample: Sample, own: Moments, shape: Matrix, slanted: boolean, bandwidth: number): ParzenDensity => {
    const [mean, kept] = [meanOf(own), 1 / (1 + bandwidth * bandwidth)];
    const variances = floors.map((floor, axis) => Math.max((1 - kept) * shape[axis][axis], floor * floor));
    return parzenDensity({
      kernel: "gaussian",
      bandwidth: slanted
        ? squareMatrix(mean.length, (i, j) => (i === j ? variances[i] : (1 - kept) * shape[i][j]))
        : variances.map(Math.sqrt),
      columns: sample.columns.map((column, axis) =>
        column.map((value) => mean[axis] + Math.sqrt(kept) * (value - mean[axis])),
      ),
      weights: sample.weights?.slice(),
    });
  };
  return (form, bandwidth) =>
    shapesOf(form, moments, counts, overall).map((shape, at) =>
      parzenWarped(windows(warped[at], moments[at], shape, form.slanted, bandwidth), warps),
    );
}

function frameOf(classes: readonly Sample[], chosen: Sample, warps: readonly SavedWarp[]): Frame {
  const all = classes.map((sample) => summarizeMoments(warpedRows(sample, warps))).reduce(mergeMoments);
  checkSpread(all, chosen.variables);
  // A density of rounded values gains without end as its windows shrink onto them; a classifier does not.
  const floors = warpedRows(chosen, warps).columns.map((column) => {
    const { values } = tally(column);
    return classes.length === 1 && values.length > 1 && 2 * values.length < chosen.size ? medianGap(values) / 2 : 0;
  });
  return {
    warps,
    floors,
    overall: covarianceOf(all).map((row, axis) => (all.min[axis] < all.max[axis] ? row[axis] : 0)),
  };
}

function noteOn({ warps }: Frame, form: Form, bandwidth: number, { variables }: Sample, classCount: number): Note {
  const named = variablesOf(warps.length, variables).flatMap(({ name }, axis) =>
    warps[axis] === UNWARPED ? [] : [`${quoted(name)} (${warps[axis].transform})`],
  );
  const owner = classCount === 1 ? "" : form.pooled ? " within the classes" : " of each class";
  const size = Number((bandwidth / Math.hypot(1, bandwidth)).toPrecision(2));
  const message = [
    `Chose on held-out rows: windows ${size} times the spread${owner}${form.slanted ? ", slanted along the correlations" : ""},`,
    "with centres drawn in to keep the variance.",
    ...(named.length > 0 ? [`Transformed ${listed(named)}.`] : []),
  ];
  return { code: "parzen-choice", message: message.join(" ") };
}

/**
 * The default estimate of each class, or of one sample. No cell is missing. The choice is made on `tuning`, which
 * holds the same rows unless some were repeated to fill their gaps.
 */
export function fitJoint(classes: readonly Sample[], tuning = classes): { densities: ParzenDensity[]; notes: Note[] } {
  const random = randomSource();
  const distinct = distinctRows(tuning);
  const few = subsample(distinct, MOST_ROWS, random);
  const [folds, chosen] = [stratifiedFolds(few, FOLDS, random), joinSamples(few)];
  const counts = distinct.map(({ observations }) => sum(observations));
  const dimension = chosen.columns.length;
  const rate = 1 / (dimension + 4);
  const fewCount = sum(few.map(({ observations }) => sum(observations)));
  const search = (frame: Frame, form: Form, start: number) => {
    const builders = folds.map(({ training }) => builder(training, frame));
    const score = (step: number): number =>
      heldOutScore(
        folds,
        builders.map((build) => build(form, start * STEP ** step)),
        fewCount,
      );
    const [lowest, highest] = [NARROWEST, WIDEST].map((end) => Math.log(end / start) / Math.log(STEP));
    const [top = { step: 0, score: -Infinity }] =
      folds.length > 0 ? climbLadder(score, lowest, highest, MARGIN / 2) : [];
    return { frame, form, bandwidth: start * STEP ** top.step, score: top.score };
  };
  const [plainest, ...forms] = formsFor(dimension, classes.length);
  let best = search(
    frameOf(
      tuning,
      chosen,
      range(dimension).map(() => UNWARPED),
    ),
    plainest,
    (fewCount / classes.length) ** -rate,
  );
  const consider = (frame: Frame, form: Form): void => {
    const other = search(frame, form, best.bandwidth);
    if (other.score > best.score + MARGIN) best = other;
  };
  const warps = range(dimension).map((axis) => columnWarp(tuning, chosen, axis));
  const frames = [best.frame, ...(warps.some((warp) => warp !== UNWARPED) ? [frameOf(tuning, chosen, warps)] : [])];
  if (frames.length > 1) consider(frames[1], plainest);
  for (const form of forms) consider(best.frame, form);
  // A warp may pay only once the windows follow the correlations, or the other way round.
  if (frames.length > 1 && best.form !== plainest) consider(frames[best.frame === frames[0] ? 1 : 0], best.form);
  const bandwidth = best.bandwidth * ((fewCount * (1 - 1 / FOLDS)) / sum(counts)) ** rate;
  return {
    densities: builder(classes, best.frame, counts)(best.form, bandwidth),
    notes: [noteOn(best.frame, best.form, bandwidth, chosen, classes.length)],
  };
}
