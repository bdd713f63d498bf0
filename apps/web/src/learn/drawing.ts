import type { Density } from "@densitas/core";
import { pointsAlong } from "@densitas/engine";
import { figure } from "@densitas/io";
import type { Axis, Layer } from "@densitas/schemas";

type Line = Extract<Layer, { kind: "line" }>;

/** Indices into the palette. What is true but unknown stays grey. */
export const [BLUE, ORANGE, GREEN, PINK] = [0, 1, 2, 3];

/** A number to the four digits that a lesson shows. */
export function short(value: number): string {
  return figure(value, 4).replaceAll("-", "−");
}

/** A density along an axis, times a weight. */
export function curve(
  density: Pick<Density, "logDensity">,
  along: Axis,
  look: Pick<Line, "name" | "color" | "style">,
  weight = 1,
): Line {
  const x = pointsAlong(along, 601);
  return { kind: "line", x, y: x.map((point) => weight * Math.exp(density.logDensity(point))), ...look };
}

/** The first values of a sample, as points along the foot of a chart. */
export function rug(values: Float64Array, { domain: [, top] }: Axis, look: Pick<Layer, "name" | "color">): Layer {
  const x = Array.from(values.subarray(0, 200));
  return { kind: "points", x, y: x.map(() => 0.02 * top), ...look };
}

/** Sample sizes that look evenly spaced along an axis. */
export function sizesAlong(axis: Axis, count: number): number[] {
  return [...new Set(pointsAlong(axis, count).map(Math.round))];
}

/** The same function, which keeps its last result: most sliders leave most of a lesson's slow curves alone. */
export function keepingLast<Given extends unknown[], Result>(
  compute: (...given: Given) => Result,
): (...given: Given) => Result {
  let last: { key: string; result: Result } | undefined;
  return (...given) => {
    const key = JSON.stringify(given);
    if (last?.key !== key) last = { key, result: compute(...given) };
    return last.result;
  };
}
