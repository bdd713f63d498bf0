import { escaped } from "./text.ts";

/** Attributes by name. Those that are undefined are left out. */
export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** The rectangle between a chart's axes, in pixels. */
export interface Frame {
  readonly left: number;
  readonly width: number;
  readonly height: number;
}

/** A chart without its title and legend. */
export interface Body {
  readonly height: number;
  readonly markup: string;
}

/** A number with the digits that a screen can show. */
export function pixels(value: number): number {
  return Math.round(100 * value) / 100;
}

/** An element around other elements. */
export function element(name: string, attributes: Attributes, ...children: readonly string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? pixels(value) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${children.length > 0 ? `>${children.join("")}</${name}>` : "/>"}`;
}

/** One line of text, whose middle is at the height y. */
export function label(
  text: string,
  [x, y]: readonly [number, number],
  anchor: "start" | "middle" | "end",
  attributes: Attributes = {},
): string {
  return element("text", { x, y, dy: "0.35em", "text-anchor": anchor, ...attributes }, escaped(text));
}

/** Markup moved by this much. */
export function moved([x, y]: readonly [number, number], ...children: readonly string[]): string {
  return element("g", { transform: `translate(${pixels(x)},${pixels(y)})` }, ...children);
}

/** A label that reads from the bottom up. */
export function uprightLabel(text: string, place: readonly [number, number], anchor: "middle" | "end"): string {
  return moved(place, label(text, [0, 0], anchor, { transform: "rotate(-90)" }));
}
