import type { SavedParzen } from "@densitas/schemas";
import type { Cells, Columns } from "../data/convert.ts";
import type { DataRecord } from "../data/records.ts";
import { type Density, type Distribution, defineDensity } from "../density/density.ts";
import { pointScorer, rememberMarginals, type Scorer } from "../density/scorer.ts";
import { pick } from "../numeric/arrays.ts";
import { randomSource, type Seed } from "../numeric/random.ts";
import { weightedPicker } from "../numeric/totals.ts";
import { once } from "../once.ts";
import { covarianceOf, meanOf, summarizeMoments } from "../summaries/moments.ts";
import { directScorer } from "./direct.ts";
import { kernelNoise } from "./kernels.ts";
import { type Line, lineOf } from "./line/line.ts";
import { bandwidthAmong, type Metric } from "./metric.ts";
import { checkedMetric, type ParzenParams, type Windows } from "./windows.ts";

/** A Parzen estimate of any number of variables. */
export interface ParzenDensity extends Density<ParzenParams> {
  draw(count: number, seed?: Seed): Float64Array | Columns;
}

/** A Parzen estimate of one variable. */
export interface ParzenDistribution extends Distribution<ParzenParams> {
  /** Where the density has a local maximum, in ascending order. */
  modes(): number[];
}

/** What a distribution adds to the functions of its line. */
type LineParts = Pick<ParzenDistribution, "params" | "kind" | "draw" | "toJSON">;

/** Up to this many Gaussian kernels, summing them all is quicker than setting up series. */
const FEW_KERNELS = 256;

/** Completes a distribution of one variable, which `direct` scores if given. Its moments are worked out on demand. */
export function lineDistribution(
  line: Omit<Line, "grid">,
  parts: LineParts,
  findMoments: () => { mean: number; variance: number },
  direct?: Scorer,
): ParzenDistribution {
  const { cdf, survival, quantile, modes } = line;
  const scorer = direct ?? pointScorer(1, (point) => line.logDensity(point[0]));
  const density = defineDensity({ ...parts, dimension: 1, scorer, cdf, survival, quantile, modes });
  const moments = once(findMoments);
  const distribution: ParzenDistribution = {
    ...density,
    logDensity(point: number | Cells | DataRecord): number {
      if (typeof point === "number" && !Number.isFinite(point)) return -Math.abs(point);
      return typeof point === "number" && !direct ? line.logDensity(point) : density.logDensity(point);
    },
    marginal: () => distribution,
    get mean(): number {
      return moments().mean;
    },
    get variance(): number {
      return moments().variance;
    },
  };
  return distribution;
}

/** Each draw is a centre, picked by its weight, plus noise from the kernel. */
function drawColumns(windows: Windows, metric: Metric, count: number, seed?: Seed): Float64Array[] {
  const { columns, weights, kernel, hidden = 0 } = windows;
  const random = randomSource(seed);
  const next = weightedPicker(weights ?? new Float64Array(columns[0].length).fill(1), random);
  const noise = kernelNoise(kernel, metric.rank + hidden, random);
  const drawn = columns.map(() => new Float64Array(count));
  for (let row = 0; row < count; row++) {
    const [centre, offset] = [next(), metric.colored(noise())];
    for (let axis = 0; axis < columns.length; axis++) drawn[axis][row] = columns[axis][centre] + offset[axis];
  }
  return drawn;
}

function savedForm({ columns, weights, bandwidth, kernel, hidden }: Windows): SavedParzen {
  return {
    kind: "parzen",
    params: { bandwidth, kernel },
    columns: columns.map((column) => Array.from(column)),
    ...(weights && { weights: Array.from(weights) }),
    ...(hidden ? { hidden } : {}),
  };
}

/** The windows of these columns. A Gaussian or a box keeps its shape; a round kernel remembers its lost axes. */
function marginalWindows(windows: Windows, { sds, rank }: Metric, kept: readonly number[]): Windows {
  const { kernel, hidden = 0 } = windows;
  const lost = rank - pick(sds, kept).filter((sd) => sd > 0).length;
  return {
    ...windows,
    columns: pick(windows.columns, kept),
    bandwidth: bandwidthAmong(windows.bandwidth, kept),
    hidden: kernel === "gaussian" || kernel === "box" ? 0 : hidden + lost,
  };
}

/** p(x) = Σ wᵢ K(x − xᵢ) / Σ wᵢ. It keeps the columns that it is given. */
export function parzenDensity(windows: Windows): ParzenDensity {
  const metric = checkedMetric(windows);
  const { columns, bandwidth, kernel, hidden } = windows;
  const parts = { kind: "parzen", params: { bandwidth, kernel }, toJSON: () => savedForm(windows) };
  if (columns.length === 1 && metric.rank === 1 && !hidden) {
    const [sd] = metric.sds;
    const draw = (count: number, seed?: Seed): Float64Array => drawColumns(windows, metric, count, seed)[0];
    const findMoments = (): { mean: number; variance: number } => {
      const moments = summarizeMoments(windows);
      return { mean: meanOf(moments)[0], variance: covarianceOf(moments)[0][0] + sd * sd };
    };
    const direct =
      kernel === "gaussian" && columns[0].length <= FEW_KERNELS ? directScorer(windows, metric) : undefined;
    return lineDistribution(lineOf(windows, sd), { ...parts, draw }, findMoments, direct);
  }
  // The shadow of a slanted box is no box.
  const hasMarginals = kernel !== "box" || !metric.whitening;
  return defineDensity({
    ...parts,
    dimension: columns.length,
    scorer: directScorer(windows, metric),
    ...(hasMarginals && {
      marginal: rememberMarginals((kept) => parzenDensity(marginalWindows(windows, metric, kept))),
    }),
    draw(count: number, seed?: Seed): Float64Array | Columns {
      const drawn = drawColumns(windows, metric, count, seed);
      return drawn.length === 1 ? drawn[0] : { columns: drawn };
    },
  });
}

/** Rebuilds Parzen windows from their JSON form. */
export function loadParzen({ params, columns, weights, hidden }: SavedParzen): ParzenDensity {
  const centres = columns.map((column) => new Float64Array(column));
  return parzenDensity({ ...params, columns: centres, weights: weights && new Float64Array(weights), hidden });
}
