import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { layOutAxis } from "./axes.ts";
import { chartFile, reportPage } from "./index.ts";
import { numberText, widthOf } from "./text.ts";

const { document } = parseHTML("<html></html>");
const markup = '<img src=x>&"\u0007';
const titled = { id: "chart", title: markup, caption: markup };
const axis = { label: markup, domain: [0, 1] };
const names = { label: markup, names: [markup, "b"] };
const charts = [
  { ...titled, kind: "layers", x: axis, y: axis, layers: [{ kind: "line", name: markup, x: [0, 1], y: [0, 1] }] },
  {
    ...titled,
    kind: "matrix",
    rows: names,
    columns: names,
    counts: [
      [1, 0],
      [2, 3],
    ],
  },
  {
    ...titled,
    kind: "balance",
    label: markup,
    items: [{ name: markup, value: 1 }],
    positive: { name: markup },
    negative: {},
  },
];

test.each(charts)("text stays text in a $kind chart", (chart) => {
  const file = chartFile(chart, { document });
  expect(file).toContain("&lt;img src=x&gt;&amp;");
  expect(file).not.toContain("<img");
  expect(file).not.toContain("\u0007");
});

test("a report holds its charts, and nothing that runs or loads", () => {
  const page = parseHTML(reportPage([markup, "", markup], charts, { document })).document;
  expect(page.querySelectorAll("figure svg")).toHaveLength(3);
  expect(page.querySelector("h1").textContent).toBe(markup);
  expect(page.querySelectorAll("img, script, link, [src], [href]")).toHaveLength(0);
});

test.each([
  [{ domain: [1700000000.001, 1700000000.009] }],
  [{ domain: [-3e-12, 8e-12] }],
  [{ domain: [1e-30, 1e40], format: "log" }],
  [{ domain: [3, 40], format: "log" }],
])("the labels of %j are distinct and have room at phone width", (given) => {
  const { scale, widest } = layOutAxis({ label: "x", ...given }, 280, "across");
  const labels = scale.ticks.map(scale.tickFormat);
  expect(labels.length).toBeGreaterThan(0);
  expect(new Set(labels).size).toBe(labels.length);
  expect(labels.length * widest).toBeLessThan(280);
  expect(widest).toBe(Math.max(...labels.map(widthOf)));
});

test("numbers are written without noise", () => {
  expect([0.1 + 0.2, 25000, -3e-7, 4e9].map((value) => numberText(value))).toEqual(["0.3", "25,000", "−3e−7", "4e9"]);
});
