import type { Note } from "@densitas/schemas";
import { listed } from "../../../wording.ts";
import type { Bounds } from "../scales.ts";
import type { Spike } from "../ties.ts";
import type { Choice } from "./choose.ts";
import type { Smoother } from "./smoothers.ts";

function rounded(value: number, digits: number): string {
  return String(Number(value.toPrecision(digits)));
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
export function notesOn(blend: readonly Choice[], bandwidth: number, bounds: Bounds, spikes: readonly Spike[]): Note[] {
  const [{ view, smoother, share }] = blend;
  const { warp, low, high } = view.scale;
  const scale = warp.transform === "none" ? "the data's own scale" : `the ${warp.transform} scale`;
  const edges = [low, high].filter((wall) => wall !== bounds.low && wall !== bounds.high);
  const limits = [bounds.low === 0 ? ["below 0"] : [], bounds.high < Infinity ? [`above ${bounds.high}`] : []].flat();
  const sentences = [
    `Smoothed on ${scale} with bandwidth ${rounded(bandwidth, 3)} and ${SMOOTHER_WORDS[smoother]}.`,
    blend.length > 1 &&
      `That makes ${percent(share)} of a blend of ${blend.length}, weighted by leave-one-out likelihood.`,
    edges.length > 0 && `The density drops abruptly at ${listed(edges.map((edge) => rounded(edge, 6)))}.`,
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
