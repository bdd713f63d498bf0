import type { BalanceChart } from "@densitas/schemas";
import { AXIS_HEIGHT, acrossAxis, gridLines, layOutAxis } from "./axes.ts";
import { colorOf } from "./style.ts";
import { type Body, element, label, moved } from "./svg.ts";
import { fittedApart, widthOf } from "./text.ts";

const ROW_HEIGHT = 26;

/** Named bars on either side of zero. */
export function balanceBody({ label: title, items, positive, negative }: BalanceChart, width: number): Body {
  const names = fittedApart(
    items.map(({ name }) => name),
    0.48 * width,
  );
  const left = Math.ceil(Math.max(0, ...names.map(widthOf))) + 12;
  const frame = { left, width: width - left - 24, height: ROW_HEIGHT * items.length + 4 };
  const values = items.map(({ value }) => value);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const slack = (most - least || 1) / 20;
  const axis = layOutAxis({ label: title, domain: [least && least - slack, most + slack] }, frame.width, "across");
  const zero = axis.place(0);
  const rows = values.map((value, index) => {
    const [end, middle] = [axis.place(value), ROW_HEIGHT * (index + 0.5)];
    const fill = colorOf((value < 0 ? negative : positive).color);
    const bar = element("rect", {
      x: Math.min(zero, end),
      y: middle - 9,
      width: Math.abs(end - zero),
      height: 18,
      fill,
    });
    return label(names[index], [-8, middle], "end") + bar;
  });
  const grid = gridLines(axis.ticks.map(({ at }) => `M${at},0V${frame.height}`));
  const origin = element("path", { d: `M${zero},0V${frame.height}`, stroke: "currentColor" });
  return {
    height: frame.height + AXIS_HEIGHT,
    markup: moved([left, 0], grid, ...rows, origin, acrossAxis(axis, frame)),
  };
}
