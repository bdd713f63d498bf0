import type { Note, SavedLayer } from "@densitas/schemas";
import type { Fit } from "../../../density/estimator.ts";
import { DensitasError } from "../../../errors.ts";
import type { Tally } from "../../../inference/tally.ts";
import { sum } from "../../../numeric/arrays.ts";
import { listed } from "../../../wording.ts";
import type { ParzenDistribution } from "../../density.ts";
import { binsOf } from "../bins.ts";
import { type Bounds, boundsOf, edgeScales, openScales, type Scale } from "../scales.ts";
import { type Spike, withoutSpikes } from "../ties.ts";
import { UNWARPED, warpOf } from "../warp.ts";
import { type Choice, chooseBlend } from "./choose.ts";
import { parzenLayers } from "./layers.ts";
import { kernelsOf, type Smoother } from "./smoothers.ts";
import { mirrored } from "./view.ts";

/** An image farther than this many widths behind its wall adds nothing that the kernel itself would not hide. */
const IMAGE_REACH = 7;

interface Kernels {
  readonly centres: readonly number[];
  readonly weights: readonly number[];
  readonly sds: readonly number[];
}

/** The layer of these kernels, with their images in the walls. Its share is their weight. */
function layerFrom({ warp, low, high }: Omit<Scale, "penalty">, { centres, weights, sds }: Kernels): SavedLayer {
  const { forward } = warpOf(warp);
  const walls = [forward(low), forward(high)] as const;
  const { images, owners } = mirrored(new Float64Array(centres), walls);
  const kept = Array.from(images.keys()).filter(
    (at) =>
      weights[owners[at]] > 0 && Math.max(walls[0] - images[at], images[at] - walls[1]) < IMAGE_REACH * sds[owners[at]],
  );
  return {
    share: sum(weights),
    warp,
    ...(low > -Infinity && { low }),
    ...(high < Infinity && { high }),
    centres: kept.map((at) => images[at]),
    weights: kept.map((at) => weights[owners[at]]),
    sds: kept.map((at) => sds[owners[at]]),
  };
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

function percent(share: number): string {
  return share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;
}

const SMOOTHER_WORDS: Readonly<Record<Smoother, string>> = {
  sharpened: "centres moved toward the peaks",
  shrunk: "centres drawn in to keep the variance",
  adaptive: "wider kernels where values are sparse",
};

/** Says what was chosen. `bandwidth` is that of the leading choice. */
function notesOn(blend: readonly Choice[], bandwidth: number, bounds: Bounds, spikes: readonly Spike[]): Note[] {
  const [{ view, smoother, share }] = blend;
  const { warp, low, high } = view.scale;
  const scale = warp.transform === "none" ? "the data's own scale" : `the ${warp.transform} scale`;
  const edges = [low, high].filter((wall) => wall !== bounds.low && wall !== bounds.high);
  const limits = [bounds.low === 0 ? ["below 0"] : [], bounds.high < Infinity ? [`above ${bounds.high}`] : []].flat();
  const sentences = [
    `Smoothed on ${scale} with bandwidth ${rounded(bandwidth)} and ${SMOOTHER_WORDS[smoother]}.`,
    blend.length > 1 &&
      `That makes ${percent(share)} of a blend of ${blend.length}, weighted by leave-one-out likelihood.`,
    edges.length > 0 &&
      `The density drops abruptly at ${listed(edges.map((edge) => String(Number(edge.toPrecision(6)))))}.`,
    limits.length > 0 && `No mass lies ${limits.join(" or ")}.`,
    view.bins.rounded && "The values look rounded, so no kernel is much narrower than their step.",
  ];
  const named = listed(spikes.map((spike) => `${spike.value} (${percent(spike.share)})`));
  const tied = { code: "tied-values", message: `Kept a narrow peak where many values are exactly equal: ${named}.` };
  return [
    { code: "parzen-choice", message: sentences.filter(Boolean).join(" ") },
    ...(spikes.length > 0 ? [tied] : []),
  ];
}

/** The default estimate of two or more distinct values. */
export function fitOneVariable(all: Tally): Fit<ParzenDistribution> {
  const bounds = boundsOf(all.values);
  const { rest, spikes } = withoutSpikes(all);
  const bins = binsOf(rest, bounds);
  const scales = [...openScales(rest, bins, bounds), ...edgeScales(rest, bins, bounds)];
  const blend = chooseBlend(bins, scales, bounds);
  if (blend.length === 0) {
    throw new DensitasError("out-of-range", "the spread of the values is too extreme to smooth; use other units");
  }
  const kernels = blend.map(({ view, smoother, bandwidth }) => kernelsOf(view, smoother, bandwidth));
  const layers = [...new Set(blend.map(({ view }) => view))].map((view) => {
    const members = blend.flatMap((choice, at) => (choice.view === view ? [{ ...choice, ...kernels[at] }] : []));
    return layerFrom(view.scale, {
      centres: members.flatMap(({ centres }) => [...centres]),
      weights: members.flatMap(({ share }) => [
        ...bins.weights.map((weight) => weight * share * (rest.total / all.total)),
      ]),
      sds: members.flatMap(({ sds }) => [...sds]),
    });
  });
  if (spikes.length > 0) {
    const peaks = {
      centres: spikes.map(({ value }) => value),
      weights: spikes.map(({ share }) => share),
      sds: spikes.map(({ room }) => room / 4),
    };
    layers.push(layerFrom({ ...bounds, warp: UNWARPED }, peaks));
  }
  const { transform, scale } = blend[0].view.scale.warp;
  const bandwidth = kernels[0].typicalSd * (transform === "none" ? scale : 1);
  return {
    model: parzenLayers({ kind: "parzen-layers", params: { bandwidth, kernel: "gaussian", transform }, layers }),
    notes: notesOn(blend, bandwidth, bounds, spikes),
  };
}
