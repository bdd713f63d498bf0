import type { BalanceChart } from "@densitas/schemas";
import { barX, type PlotOptions, ruleX } from "@observablehq/plot";
import { layOutAxis } from "./axes.ts";
import { colorOf } from "./style.ts";
import { fitted, widthOf } from "./text.ts";

/** The scales, margins and marks of named bars on either side of zero. */
export function balancePlot({ label, items, positive, negative }: BalanceChart, width: number): PlotOptions {
  const names = items.map(({ name }) => fitted(name, 0.4 * width));
  const marginLeft = Math.ceil(Math.max(0, ...names.map(widthOf))) + 14;
  const values = items.map(({ value }) => value);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const slack = (most - least || 1) / 20;
  const x = layOutAxis({ label, domain: [least - slack, most + slack] }, width - marginLeft - 20, "across");
  const places = items.map((_, index) => index);
  return {
    height: 26 * items.length + 52,
    marginLeft,
    marginRight: 20,
    marginBottom: 42,
    x: { ...x.scale, grid: true },
    y: {
      type: "band",
      domain: places,
      tickFormat: (index: number) => names[index],
      tickSize: 0,
      label: null,
      padding: 0.25,
    },
    color: { type: "identity" },
    marks: [
      barX(places, {
        x: values,
        y: places,
        fill: values.map((value) => colorOf((value < 0 ? negative : positive).color)),
      }),
      ruleX([0]),
    ],
  };
}
