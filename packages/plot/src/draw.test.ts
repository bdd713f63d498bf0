import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { layOutAxis } from "./axes.ts";
import { chartFile, drawChart, reportPage } from "./index.ts";
import { fittedApart, numberText, widthOf } from "./text.ts";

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
  const file = chartFile(chart);
  expect(file).toContain("&#60;img src=x&#62;&#38;");
  expect(file).not.toContain("<img");
  expect(file).not.toContain("\u0007");
});

test("a report holds its charts, and nothing that runs or loads", () => {
  const page = parseHTML(reportPage([markup, "", markup], charts)).document;
  expect(page.querySelectorAll("figure > svg")).toHaveLength(3);
  expect(page.querySelector("h1").textContent).toBe(markup);
  expect(page.querySelectorAll("img, script, link, [src], [href]")).toHaveLength(0);
});

test.each([
  [{ domain: [1700000000.001, 1700000000.009] }],
  [{ domain: [-3e-12, 8e-12] }],
  [{ domain: [1e-30, 1e40], format: "log" }],
  [{ domain: [3, 40], format: "log" }],
])("the labels of %j are distinct and have room at phone width", (given) => {
  const { ticks, widest } = layOutAxis({ label: "x", ...given }, 280, "across");
  const labels = ticks.map(({ text }) => text);
  expect(labels.length).toBeGreaterThan(0);
  expect(new Set(labels).size).toBe(labels.length);
  expect(labels.length * widest).toBeLessThan(280);
  expect(widest).toBe(Math.max(...labels.map(widthOf)));
});

function drawn(layer, given = {}) {
  const chart = { ...titled, kind: "layers", x: axis, y: axis, layers: [layer], ...given };
  const frame = parseHTML(drawChart(chart)).document.querySelector("svg svg");
  const [width, height] = ["width", "height"].map((name) => Number(frame.getAttribute(name)));
  const d = frame.querySelector("path").getAttribute("d");
  const shares = [...d.matchAll(/([-\d.]+),([-\d.]+)/g)].map(([, x, y]) => [x / width, 1 - y / height]);
  return { d, shares };
}

test("a curve lies where its values say, with a gap at NaN", () => {
  const layer = { kind: "line", x: [1, 10, 50, 100, 1000], y: [0, 0.5, Number.NaN, 0.25, 1] };
  const { d, shares } = drawn(layer, { x: { label: "x", domain: [1, 1000], format: "log" } });
  expect(d.match(/M/g)).toHaveLength(2);
  expect(shares.flat()).toEqual([0, 0, 1 / 3, 0.5, 2 / 3, 0.25, 1, 1].map((share) => expect.closeTo(share, 2)));
});

test("a contour follows its level, and closes only outside the frame", () => {
  const values = Array.from({ length: 400 }, (_, cell) => (Math.floor(cell / 20) + 0.5) / 20);
  const { shares } = drawn({ kind: "contours", grid: { width: 20, height: 20, values }, levels: [0.3] });
  const inside = shares.filter((point) => point.every((share) => share >= -0.01 && share <= 1.01));
  expect(inside.length).toBeGreaterThan(10);
  for (const [, y] of inside) expect(y).toBeCloseTo(0.3, 2);
});

test("an axis far from zero counts from a round number", () => {
  const { title, ticks, place } = layOutAxis({ label: "time", domain: [1.7e9 - 0.02, 1.7e9 + 0.02] }, 400, "across");
  expect(title).toBe("time − 1.7e9");
  expect(ticks.find(({ text }) => text === "0.01").at).toBeCloseTo(300, 1);
  expect(place(1.7e9 + 0.01)).toBeCloseTo(300, 1);
});

test("long names that begin and end alike stay apart", () => {
  const lines = fittedApart(
    [3, 12, 15].map((n) => `Specimen family number ${n} (northern variety)`),
    110,
  );
  expect(new Set(lines).size).toBe(3);
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(110);
});

test("a number at the end of a name is never cut", () => {
  expect(fittedApart(["the concentration of oxygen = 13.0733"], 130)[0]).toMatch(/^the.*… = 13\.0733$/);
});

test("numbers are written without noise", () => {
  expect([0.1 + 0.2, 25000, -3e-7, 4e9].map((value) => numberText(value))).toEqual(["0.3", "25,000", "−3e−7", "4e9"]);
});
