import type { SavedLayer } from "@densitas/schemas";
import type { Tally } from "../../../data/tally.ts";
import type { Fit } from "../../../density/estimator.ts";
import { DensitasError } from "../../../errors.ts";
import { sum } from "../../../numeric/arrays.ts";
import type { ParzenDistribution } from "../../density.ts";
import { binsOf } from "../bins.ts";
import { boundsOf, edgeScales, openScales, type Scale } from "../scales.ts";
import { withoutSpikes } from "../ties.ts";
import { UNWARPED, warpOf } from "../warp.ts";
import { chooseBlend } from "./choose.ts";
import { parzenLayers } from "./layers.ts";
import { notesOn } from "./notes.ts";
import { kernelsOf } from "./smoothers.ts";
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
  const restShare = rest.total / all.total;
  const layers = [...new Set(blend.map(({ view }) => view))].map((view) => {
    const members = blend.flatMap((choice, at) => (choice.view === view ? [{ ...choice, ...kernels[at] }] : []));
    return layerFrom(view.scale, {
      centres: members.flatMap(({ centres }) => [...centres]),
      weights: members.flatMap(({ share }) => Array.from(bins.weights, (weight) => weight * share * restShare)),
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
