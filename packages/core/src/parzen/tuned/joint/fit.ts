// The default for several variables and for classes: a warp for each column, a form of window and a bandwidth,
// chosen on held-out rows. Centres are drawn in toward their mean so that the covariance is kept; with wide
// windows that makes a normal, which is the best there is when the rows are few for their dimension.
import type { Note } from "@densitas/schemas";
import { joinSamples } from "../../../data/join.ts";
import { type Sample, variablesOf } from "../../../data/sample.ts";
import { type Fold, stratifiedFolds, subsample } from "../../../evaluate/folds.ts";
import { countObservations } from "../../../evaluate/observations.ts";
import { sum } from "../../../numeric/arrays.ts";
import { randomSource } from "../../../numeric/random.ts";
import { listed, quoted } from "../../../wording.ts";
import { climbLadder } from "../../ladder.ts";
import type { Densities } from "../../plain.ts";
import { UNWARPED } from "../warp.ts";
import { type Form, formsFor } from "./forms.ts";
import { type Frame, framesFor, warpedRows, windowsIn } from "./frame.ts";
import { heldOutScore } from "./held-out.ts";
import { parzenWarped } from "./warped.ts";

const MOST_ROWS = 1000;
const FOLDS = 5;
const STEP = 1.5;
/** Bandwidths are in standard deviations of the data. At the widest, the estimate is all but normal. */
const [NARROWEST, WIDEST] = [1e-3, 4];
/** A later, less plain way to smooth must gain this much log likelihood on the held-out rows. */
const MARGIN = 2;

/** A way to smooth, and its score on the held-out rows. */
interface Trial {
  readonly frame: Frame;
  readonly form: Form;
  readonly bandwidth: number;
  readonly score: number;
}

/** Finds the best bandwidth for a form, from a start. `count` is the number of separate rows in the folds. */
function searcher(folds: readonly Fold[], frame: Frame, count: number): (form: Form, start: number) => Trial {
  const makers = folds.map(({ training }) => windowsIn(frame, training));
  const warped = folds.map((fold) => ({ ...fold, heldOut: fold.heldOut.map((rows) => warpedRows(rows, frame.warps)) }));
  return (form, start) => {
    const score = (step: number): number => {
      const densities = makers.map((make) => make(form, start * STEP ** step));
      return count * heldOutScore(warped, densities, frame.logSlope);
    };
    const [lowest, highest] = [NARROWEST, WIDEST].map((end) => Math.log(end / start) / Math.log(STEP));
    const [top = { step: 0, score: -Infinity }] = climbLadder(score, lowest, highest, MARGIN / 2);
    return { frame, form, bandwidth: start * STEP ** top.step, score: top.score };
  };
}

/** Starts from the plainest frame and form, and changes one at a time where that gains enough. */
function bestTrial(
  folds: readonly Fold[],
  frames: readonly Frame[],
  [plainest, ...forms]: readonly Form[],
  count: number,
  start: number,
): Trial {
  const searches = frames.map((frame) => searcher(folds, frame, count));
  let best = searches[0](plainest, start);
  const consider = (frame: Frame, form: Form): void => {
    const trial = searches[frames.indexOf(frame)](form, best.bandwidth);
    if (trial.score > best.score + MARGIN) best = trial;
  };
  const considerOtherFrames = (): void => {
    for (const frame of frames.filter((frame) => frame !== best.frame)) consider(frame, best.form);
  };
  considerOtherFrames();
  for (const form of forms) consider(best.frame, form);
  // A warp may pay only once the windows follow the correlations, or the other way round.
  if (best.form !== plainest) considerOtherFrames();
  return best;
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
export function fitJoint(classes: readonly Sample[], tuning = classes): Densities {
  const random = randomSource();
  const distinct = countObservations(tuning);
  const few = subsample(distinct, MOST_ROWS, random);
  const [folds, chosen] = [stratifiedFolds(few, FOLDS, random), joinSamples(few)];
  const counts = distinct.map(({ observations }) => sum(observations));
  const dimension = chosen.columns.length;
  const rate = 1 / (dimension + 4);
  const fewCount = sum(few.map(({ observations }) => sum(observations)));
  const forms = formsFor(dimension, classes.length);
  const start = (fewCount / classes.length) ** -rate;
  const best = bestTrial(folds, framesFor(tuning, chosen), forms, fewCount, start);
  const { frame, form } = best;
  // The folds trained on fewer rows than the model will have.
  const bandwidth = best.bandwidth * ((fewCount * (1 - 1 / FOLDS)) / sum(counts)) ** rate;
  return {
    densities: windowsIn(frame, classes, counts)(form, bandwidth).map((density) => parzenWarped(density, frame.warps)),
    notes: [noteOn(frame, form, bandwidth, chosen, classes.length)],
  };
}
