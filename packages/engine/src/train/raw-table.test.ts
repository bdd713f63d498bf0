import { expect, test } from "vitest";
import { builtInCatalog, loadModel, runJob } from "../index.ts";

const SIZE = 3000;
const made = (cell) => Array.from({ length: SIZE }, (_, row) => cell(row, Math.floor((2 * row) / SIZE)));
const sorted = {
  serial: ["number", made((row) => 5000 + 7 * row + (row % 3))],
  visit_id: ["number", made((row) => Math.floor(row / 200))],
  remark: ["text", made((row) => `seen ${row}`)],
  length: ["number", made((row, kind) => (row % 97 ? 10 + 5 * kind + Math.sin(row) : Number.NaN))],
  width: ["number", made((row) => Math.round(50 + 9 * Math.cos(3 * row)))],
  colour: ["category", made((row, kind) => (row % 4 ? ["red", "blue"][kind] : "grey"))],
  kind: ["category", made((_, kind) => "ab"[kind])],
};

/** A table of [type, cells] by name, which comes in small batches with their own category codes. */
function tableOf(content) {
  const names = Object.keys(content);
  const size = content[names[0]][1].length;
  return {
    name: "table",
    columns: names.map((name) => ({ name, type: content[name][0] })),
    notes: () => [],
    find(name) {
      if (!names.includes(name)) throw new Error(`no column ${name}`);
      return names.indexOf(name);
    },
    async *read({ numbers = [], categories = [], texts = [] }) {
      for (let start = 0; start < size; start += 500) {
        const cells = (index) => content[names[index]][1].slice(start, start + 500);
        const coded = (words) => {
          const seen = [...new Set(words)];
          return { categories: seen, codes: Float64Array.from(words, (word) => seen.indexOf(word)) };
        };
        const lines = Uint32Array.from(cells(0), (_, row) => start + row + 2);
        yield {
          size: lines.length,
          lines,
          numbers: numbers.map((index) => Float64Array.from(cells(index))),
          categories: categories.map((index) => coded(cells(index))),
          texts,
        };
      }
    },
  };
}

async function run(job, content, saved) {
  const fields = [];
  const context = {
    catalog: builtInCatalog(),
    openTable: async () => tableOf(content),
    readJson: async () => JSON.parse(JSON.stringify(saved)),
    emit: async (batch) => void fields.push(...batch.fields),
  };
  const { report, model } = await runJob({ data: "table", ...job }, context);
  return {
    report,
    model,
    cells: (key) => fields.find((field) => field.key === key).columns.map(({ cells }) => [...cells]),
  };
}
const train = (more = {}, content = sorted) =>
  run({ command: "train", label: "kind", settings: { model: "qda" }, ...more }, content);

test("identifiers and free text are left out, unless they are asked for", async () => {
  const { report } = await train();
  expect(report.features).toEqual(["length", "width", "colour"]);
  expect(report.notes.map(({ message }) => message).join()).toMatch(
    /"serial" and "visit_id": row numbers.*"remark": free text/,
  );
  expect((await train({ features: ["serial"] })).report.features).toEqual(["serial"]);
  await expect(train({}, { serial: sorted.serial, remark: sorted.remark, kind: sorted.kind })).rejects.toThrow(
    /"serial": row numbers/,
  );
});

test("predict flags novel rows, notes unseen categories and explains", async () => {
  const { model } = await train();
  const rows = {
    length: ["number", [15, 150, 10]],
    width: ["number", [50, 50, 50]],
    colour: ["category", ["blue", "blue", "pink"]],
  };
  const { report, cells } = await run({ command: "predict", model: "model", explain: true }, rows, model);
  expect(cells("novel")).toEqual([[false, true, false]]);
  expect(report.notes.map(({ code }) => code)).toEqual(["unseen-category", "novel-rows"]);
  const colour = cells("evidence")[report.features.indexOf("colour")];
  expect([colour[0], colour[2]]).toEqual([expect.closeTo(Math.log(1126), 9), 0]);
});

test.each([
  ["regions", ({ regions }) => regions.classes[0].sds.pop()],
  ["columns of regions", ({ regions }) => regions.columns.fill(9)],
  ["groups", ({ model }) => model.groups[1].columns.fill(0)],
  ["category tables", ({ model }) => model.groups[1].model.tables[0][0].pop()],
])("a model with damaged %s is refused", async (_, damage) => {
  const file = JSON.parse(JSON.stringify((await train()).model));
  damage(file.classifier);
  expect(() => loadModel(file)).toThrow(/damaged/);
});

test("new rows need not have a column that was constant, but must have the others", async () => {
  const { model } = await train(
    {},
    { ...sorted, site: ["category", made(() => "here")], lot: ["number", made(() => 7)] },
  );
  const { cells } = await run({ command: "predict", model: "model" }, sorted, model);
  expect(cells("labels")[0][1]).toBe("a");
  await expect(run({ command: "predict", model: "model" }, { length: sorted.length }, model)).rejects.toThrow(
    "no column width",
  );
});
