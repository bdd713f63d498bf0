import type { Axis } from "@densitas/schemas";
import type { ScaleOptions } from "@observablehq/plot";
import { ticks } from "d3-array";
import { fitted, numberText, widthOf } from "./text.ts";

/** An axis with ticks whose labels have room. */
export interface LaidOutAxis {
  readonly scale: ScaleOptions;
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

/** Chooses ticks for an axis of this length, with fewer of them until their labels stand apart. */
export function layOutAxis(axis: Axis, length: number, direction: "across" | "up"): LaidOutAxis {
  const { categories, format, domain } = axis;
  const text = (value: number): string => {
    if (categories) return fitted(categories[value], direction === "across" ? length / categories.length - 4 : 110);
    return format === "percent" ? `${numberText(100 * value)}%` : numberText(value);
  };
  for (let count = Math.max(2, Math.floor(length / (direction === "across" ? 70 : 50))); ; count--) {
    const values = tickValues(axis, count);
    const widest = Math.max(0, ...values.map((value) => widthOf(text(value))));
    if (direction === "across" && !categories && count > 1 && values.length * (widest + 14) > length) continue;
    const scale: ScaleOptions = {
      type: format === "log" ? "log" : "linear",
      domain,
      ticks: values,
      tickFormat: text,
      label: fitted(format === "log" ? `${axis.label} (log scale)` : axis.label, length),
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: direction === "across" ? 36 : undefined,
    };
    return { scale, widest };
  }
}
