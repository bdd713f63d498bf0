import { loadModel, withPlugin } from "@densitas/engine";
import { beforeAll, expect, test } from "vitest";
import rayleigh from "../../../examples/rayleigh.mjs";
import { example, folderWith } from "../test/setting.ts";

const speeds = (count, scale) =>
  Array.from({ length: count }, (_, at) => scale * Math.sqrt(-2 * Math.log((at + 0.5) / count)));
const labelled = (count, scale, label) => speeds(count, scale).map((x) => `${x},${label}\n`);
const family = (change) => `import rayleigh from "./rayleigh.mjs";
  export default (densitas) => ({ families: [{ ...rayleigh(densitas).families[0], ${change} }] });`;

// Σx² is 50 in the first file and 150 in the second, so the scale of both is √(200 / 12).
const { read, densitas } = folderWith({
  "rayleigh.mjs": example("rayleigh.mjs"),
  "first.csv": "x\n3\n4\n5\n",
  "second.csv": "x\n1\n7\n10\n",
  "wind.csv": `x\n${speeds(200, 3).join("\n")}`,
  "sites.csv": ["x,site\n", ...labelled(15000, 1, "calm"), ...labelled(15000, 2, "open")].join(""),
  "formulas.mjs": family('name: "bare", sufficient: undefined'),
  "clash.mjs": family('name: "gamma"'),
  "kind.mjs": family('name: "product"'),
  "support.mjs": family('support: "any"'),
  "partial.mjs": family("formulas: () => ({ logDensity: () => 0 })"),
  "foreign.mjs": family(`name: "picky", sufficient: undefined, fit() {
    throw Object.assign(new Error("not today"), { name: "DensitasError", code: "no-estimate", place: {} }); }`),
  "syntax.mjs": "export default {",
  "throws.mjs": 'throw new Error("first line\\nsecond line");',
  "nameless.mjs": "export const families = [];",
  "empty.mjs": "export default {};",
  "typo.mjs": "export default { family: [] };",
});
const json = (line, plugin = "rayleigh.mjs") => JSON.parse(densitas(`${line} --plugin ${plugin} --json`).stdout);

beforeAll(() => {
  for (const name of ["first", "second"]) json(`fit ${name}.csv --model rayleigh --out ${name}.json`);
});

test("the families of several plugins are in the help", () => {
  expect(densitas("fit --help --plugin rayleigh.mjs --plugin=formulas.mjs").stdout).toMatch(
    /rayleigh +the length.*\n +bare /,
  );
});

test("a family wins the ranking on its own data, where another plugin refuses with an error of its own making", () => {
  expect(json("fit wind.csv --plugin foreign.mjs").model).toBe("rayleigh");
});

test("formulas alone give the fit in closed form, and a posterior about it", () => {
  expect(json("fit first.csv --model bare", "formulas.mjs").params.scale).toBeCloseTo(Math.sqrt(50 / 6), 7);
  const [low, high] = json("fit wind.csv --model bare --method bayes", "formulas.mjs").intervals.scale;
  // The standard error is scale / (2 √n).
  expect([(low + high) / 2, (high - low) / 3.92]).toEqual([expect.closeTo(3, 1), expect.closeTo(0.106, 2)]);
});

test("a saved model updates, merges, scores and draws", () => {
  for (const line of ["update first.json second.csv", "merge first.json second.json"])
    expect(json(`${line} --out both.json`).params.scale).toBeCloseTo(Math.sqrt(200 / 12), 12);
  expect(json("score first.json first.csv").logDensity[2]).toBeCloseTo(Math.log(0.6) - 1.5, 12);
  expect(json("sample first.json --count 5").values.filter((x) => x > 0)).toHaveLength(5);
});

test("a classifier is the same on any number of threads, and predicts", () => {
  const train = (threads) =>
    json(`train sites.csv --label site --model bare --threads ${threads} --out sites.json`, "formulas.mjs");
  expect(train(2)).toEqual(train(1));
  // The odds of calm are 4 exp(−3x² / 8).
  const [calm, open] = json("predict sites.json first.csv", "formulas.mjs").posteriors[0];
  expect(Math.log(calm / open)).toBeCloseTo(Math.log(4) - 27 / 8, 2);
});

test("a model says that it needs its plugin, in the command and in the library", () => {
  const { status, stderr } = densitas("score first.json first.csv");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/first.json: .*"rayleigh", which needs the plugin/)]);
  const text = read("first.json");
  const { loaders } = withPlugin(rayleigh);
  expect(loadModel(text, { loaders }).logDensity({ x: 5 })).toBeCloseTo(Math.log(0.6) - 1.5, 12);
  expect(() => loadModel(text)).toThrow(expect.objectContaining({ code: "unknown-kind" }));
});

test.each([
  ["clash.mjs", 'there is a model called "gamma" already'],
  ["kind.mjs", 'there is a saved kind called "product" already'],
  ["support.mjs", "families.0.support: invalid option"],
  ["partial.mjs", "rayleigh.formulas.cdf: "],
  ["syntax.mjs", "Unexpected end of input"],
  ["throws.mjs", "first line"],
  ["nameless.mjs", "it has no default export"],
  ["empty.mjs", "it adds no families"],
  ["typo.mjs", 'unrecognized key: "family"'],
  ["absent.mjs", "there is no such file"],
])("%s is refused in one line", (file, cause) => {
  const { status, stderr } = densitas(`fit first.csv --plugin ${file}`);
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^densitas: plugin ${file}: .*${cause}.*\n$`)]);
});
