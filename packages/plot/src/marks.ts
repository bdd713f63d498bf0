// The shapes that stand for data, shared by the charts and their legends.
import { symbol, symbolCircle, symbolCross, symbolDiamond, symbolSquare, symbolStar, symbolTriangle } from "d3-shape";
import { colorOf } from "./style.ts";
import { element } from "./svg.ts";

/** Seven colours and six shapes repeat together only after 42 classes. */
const SYMBOLS = [symbolCircle, symbolTriangle, symbolSquare, symbolDiamond, symbolCross, symbolStar];

/** Points in the colour and the shape of a palette index. */
export function pointMarks(places: readonly (readonly number[])[], color: number | undefined, radius: number): string {
  const d = symbol(SYMBOLS[(color ?? 0) % SYMBOLS.length], Math.PI * radius ** 2).digits(1)() ?? "";
  const points = places.map(([x, y]) =>
    element("path", { d, transform: `translate(${x.toFixed(1)},${y.toFixed(1)})` }),
  );
  return element("g", { fill: colorOf(color), "fill-opacity": radius < 3 ? 0.7 : undefined }, points.join(""));
}

/** A curve along a path. */
export function lineMark(d: string, color: number | undefined, dashed: boolean): string {
  const dashes = dashed ? { "stroke-width": 1.5, "stroke-dasharray": "5 4" } : { "stroke-width": 2.25 };
  return element("path", { d, fill: "none", stroke: colorOf(color), "stroke-linejoin": "round", ...dashes });
}
