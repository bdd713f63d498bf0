import { dot, sum } from "../../../numeric/arrays.ts";
import { logAdd } from "../../../numeric/gaps.ts";
import { once } from "../../../once.ts";
import { climbLadder } from "../../ladder.ts";
import type { Bins } from "../bins.ts";
import type { Bounds, Scale } from "../scales.ts";
import { type Pilot, pilotOf } from "./pilot.ts";
import { heldOutLogDensities, type Smoother } from "./smoothers.ts";
import { type View, viewOf } from "./view.ts";

/** The ratio of one bandwidth that is tried to the next. */
const STEP = 1.5;
/** The search goes on past a peak until the log likelihood has fallen this far, since it may have several. */
const PATIENCE = 3;
/** A prior in favour of smoothness, as the power of the bandwidth. The likelihood alone is too easily led by noise. */
const SMOOTHNESS = 4;
/** A scale whose first smoother is this far behind the best is given up. */
const HOPELESS = 15;
const MOST_CANDIDATES = 4;
const LEAST_SHARE = 0.03;

/** One way to smooth. */
interface Candidate {
  readonly view: View;
  readonly smoother: Smoother;
  readonly bandwidth: number;
  /** The leave-one-out log likelihood, with the priors on the scale and the bandwidth. */
  readonly score: number;
}

/** A candidate in the blend. */
export interface Choice extends Candidate {
  readonly share: number;
}

/** Searches the bandwidths of each smoother on one scale. */
function searcher(view: View): (smoother: Smoother) => Candidate[] {
  const { bins, spread, walls, finest, scale } = view;
  const { positions, votes, count } = bins;
  // An outlier is as unlikely under every candidate, and must not widen the kernels of the rest.
  const logFloor = Math.log(0.01 / count) - Math.log(positions[positions.length - 1] - positions[0]);
  const floored = (log: number): number => logAdd(logFloor, log);
  const base = Math.max(spread * count ** -0.2, finest);
  const stepOf = (bandwidth: number): number => Math.log(bandwidth / base) / Math.log(STEP);
  // Kernels are mirrored only once, so between two walls they must not be too wide.
  const widest = Math.min(4 * spread, (walls[1] - walls[0]) / 2.5);
  // Two of the smoothers start from the same pilot.
  const pilots = new Map<number, () => Pilot>();
  return (smoother) => {
    const score = (step: number): number => {
      const bandwidth = base * STEP ** step;
      const pilot = pilots.get(step) ?? once(() => pilotOf(view, bandwidth));
      pilots.set(step, pilot);
      const likelihood = dot(votes, heldOutLogDensities(view, smoother, bandwidth, pilot).map(floored));
      return likelihood - scale.penalty + SMOOTHNESS * Math.log(Math.min(1, bandwidth / spread));
    };
    const rungs = climbLadder(score, Math.max(stepOf(finest), -40), stepOf(widest), PATIENCE);
    return rungs.map((rung) => ({ view, smoother, bandwidth: base * STEP ** rung.step, score: rung.score }));
  };
}

/** Whether a candidate has a wall that is not a bound. */
function hasEdge({ view: { scale } }: Candidate, { low, high }: Bounds): boolean {
  return scale.low !== low || scale.high !== high;
}

/** The best few candidates, the best first, with shares in proportion to their likelihoods. */
export function chooseBlend(bins: Bins, scales: readonly Scale[], bounds: Bounds): Choice[] {
  // With an extreme range, a warp may overflow or squeeze all the values into one.
  const views = scales
    .map((scale) => viewOf(bins, scale))
    .filter(({ spread, mean }) => spread > 0 && Number.isFinite(mean));
  const searches = views.map(searcher);
  const firsts = searches.map((search) => search("sharpened"));
  const lead = Math.max(...firsts.flat().map(({ score }) => score));
  const others: Smoother[] = bins.count > 4 ? ["shrunk", "adaptive"] : ["adaptive"];
  const candidates = firsts
    .flatMap((own, index) => (own[0]?.score > lead - HOPELESS ? [...own, ...others.flatMap(searches[index])] : own))
    .sort((a, b) => b.score - a.score);
  const blend = candidates
    .slice(0, MOST_CANDIDATES)
    .map((candidate) => ({ ...candidate, share: Math.exp(candidate.score - candidates[0].score) }))
    .filter(({ share }) => share >= LEAST_SHARE);
  // An edge is only a guess, so about one new value in N is allowed past it.
  const open = candidates.find((candidate) => !hasEdge(candidate, bounds));
  if (open && blend.every((choice) => hasEdge(choice, bounds))) blend.push({ ...open, share: 2 / bins.count });
  const total = sum(blend.map(({ share }) => share));
  return blend.map((choice) => ({ ...choice, share: choice.share / total }));
}
