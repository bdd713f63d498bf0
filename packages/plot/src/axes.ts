import type { Axis } from "@densitas/schemas";
import { ticks } from "d3-array";
import { element, type Frame, label, pixels, uprightLabel } from "./svg.ts";
import { fitted, numberText, widthOf } from "./text.ts";

/** The room below the frame, for the ticks and the title. */
export const AXIS_HEIGHT = 44;

/** An axis with ticks whose labels have room. */
export interface LaidOutAxis {
  readonly title: string;
  readonly ticks: readonly { readonly at: number; readonly text: string }[];
  /** How far along it a value lies, in pixels. */
  place(value: number): number;
  /** The width of its widest label. */
  readonly widest: number;
}

function logTicks([low, high]: Axis["domain"], count: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const inside = (value: number): boolean => value >= low && value <= high;
  if (last - first > count / 2) {
    return ticks(first, last, Math.min(count, last - first))
      .map((power) => Number(`1e${power}`))
      .filter(inside);
  }
  const powers = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const values = powers.flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`))).filter(inside);
  return values.length > 2 ? values : ticks(low, high, count);
}

function tickValues({ domain, format, categories }: Axis, count: number): number[] {
  if (categories) return categories.map((_, index) => index);
  if (format === "log") return logTicks(domain, count);
  return ticks(...domain, count).filter((value) => format !== "whole" || Number.isInteger(value));
}

function placing({ domain, format }: Axis, length: number): LaidOutAxis["place"] {
  // Halving keeps the span of the largest numbers finite.
  const even = (value: number): number => (format === "log" ? Math.log(Math.max(0, value)) : value / 2);
  const [low, high] = domain.map(even);
  // SVG renderers fail on coordinates far outside the picture.
  return (value) => pixels(length * Math.max(-5, Math.min(6, (even(value) - low) / (high - low))));
}

/** A round number to count from, where the ends of an axis share so many digits that its labels would be long. */
function originOf({ domain: [low, high], format }: Axis): number {
  if (format === "log" || high - low > 1e-5 * Math.abs(low)) return 0;
  const unit = 10 ** Math.ceil(Math.log10(high - low));
  return Math.round(low / unit) * unit;
}

/** Chooses ticks for an axis of this length, with fewer of them until their labels stand apart. */
export function layOutAxis(axis: Axis, length: number, direction: "across" | "up"): LaidOutAxis {
  const { categories, format, domain } = axis;
  const origin = originOf(axis);
  const shifted = { ...axis, domain: [domain[0] - origin, domain[1] - origin] } as const;
  const largest = format === "log" ? undefined : Math.max(...shifted.domain.map(Math.abs));
  const place = placing(shifted, length);
  const text = (value: number): string => {
    if (categories) return fitted(categories[value], direction === "across" ? length / categories.length - 4 : 110);
    return format === "percent" ? `${numberText(100 * value)}%` : numberText(value, 15, largest);
  };
  for (let count = Math.max(2, Math.floor(length / (direction === "across" ? 70 : 45))); ; count--) {
    const values = tickValues(shifted, count);
    const widest = Math.max(0, ...values.map((value) => widthOf(text(value))));
    const marks = values.map((value) => ({ at: place(value), text: text(value) }));
    const room = direction === "across" ? widest + 8 : 16;
    const crowded = marks.some(({ at }, index) => index > 0 && at - marks[index - 1].at < room);
    if (crowded && !categories && count > 1) continue;
    const shift = origin ? ` ${origin < 0 ? "+" : "−"} ${numberText(Math.abs(origin))}` : "";
    const title = fitted(axis.label + (format === "log" ? " (log scale)" : shift), length);
    return { title, ticks: marks, place: (value) => place(value - origin), widest };
  }
}

/** Faint lines along these paths. */
export function gridLines(paths: readonly string[]): string {
  return element("path", { d: paths.join(""), fill: "none", stroke: "currentColor", "stroke-opacity": 0.12 });
}

/** The line, the ticks and the title below a frame. */
export function acrossAxis({ ticks: marks, title }: LaidOutAxis, { width, height }: Frame): string {
  const d = `M0,${height}H${width}${marks.map(({ at }) => `M${at},${height}v5`).join("")}`;
  return [
    element("path", { d, fill: "none", stroke: "currentColor", "stroke-opacity": 0.6 }),
    ...marks.map(({ at, text }) => label(text, [at, height + 15], "middle")),
    label(title, [width / 2, height + AXIS_HEIGHT - 10], "middle"),
  ].join("");
}

/** The labels and the title left of a frame, and the grid lines across it. */
export function upAxis({ ticks: marks, title }: LaidOutAxis, { left, width, height }: Frame): string {
  return [
    gridLines(marks.map(({ at }) => `M0,${pixels(height - at)}H${width}`)),
    ...marks.map(({ at, text }) => label(text, [-7, height - at], "end")),
    uprightLabel(title, [10 - left, height / 2], "middle"),
  ].join("");
}
