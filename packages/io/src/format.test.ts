import { expect, test } from "vitest";
import { fixture, read, sourceOf } from "../fixtures/read.ts";
import { modelBytes, readJson } from "./index.ts";

test.each(["penguins.xlsx", "penguins.parquet"])("%s equals the CSV that it was made from", async (name) => {
  const csv = fixture("../../../examples/penguins.csv").toString().split("\n").slice(0, 61).join("\n");
  const [expected, actual] = [await read(csv), await read(fixture(name))];
  expect([actual.columns, actual.types]).toEqual([expected.columns, expected.types]);
});

test("a workbook's table is found past its cover sheet and title", async () => {
  const { columns, types, notes, lines } = await read(fixture("sheets.xlsx"));
  expect([columns.x, types[2], notes, lines]).toEqual([[1.5, 2], "date", ["sheet", "title-lines"], [5, 6]]);
  expect((await read(fixture("sheets.xlsx"), { sheet: "2" })).notes).toEqual(["title-lines"]);
  await expect(read(fixture("sheets.xlsx"), { sheet: "other" })).rejects.toThrow(/The sheets are "Sheet", "data"/);
  await expect(read(fixture("far-cell.xlsx"))).rejects.toMatchObject({ code: "too-large" });
});

test("Parquet's types", async () => {
  const { columns, types } = await read(fixture("types.parquet"));
  expect(types).toEqual(["date", "date", "number", "number", "number", "text", "date", "text"]);
  expect(columns).toMatchObject({ dec: [0.3, 1.15], i: [1, 2], b: ["true", "false"], t: ["01:02:00.000", null] });
});

test.each([
  '[{"x":1.5,"y":"a"},\n {"y":"b}\\"", "x":null}]',
  '{"x":1.5,"y":"a"}\r\n\r\n{"x":NaN,"y":"b}\\""}',
  '{"x":[1.5,null],"y":["a","b}\\""]}',
  '{"x":{"0":1.5,"1":null},"y":{"0":"a","1":"b}\\""}}',
  '{"count":2,"rows":[{"x":"1.5","y":"a"},{"y":"b}\\""}]}',
  '{"columns":["x","y"],"data":[[1.5,"a"],[null,"b}\\""]]}',
  '[["x","y"],[1.5,"a"],[null,"b}\\""]]',
  '["x","y"]\n[1.5,"a"]\n[null,"b}\\""]',
])("JSON %s", async (json) => {
  expect((await read(json)).columns).toEqual({ x: [1.5, null], y: ["a", 'b}"'] });
});

test.each([
  ["[1, 2.5, null]", [["column 1", [1, 2.5, null]]]],
  [
    '{"__proto__":1,"bill":{"length":2}}',
    [
      ["__proto__", [1]],
      ["bill.length", [2]],
    ],
  ],
])("JSON %s", async (json, entries) => {
  expect(Object.entries((await read(json)).columns)).toEqual(entries);
});

test("whole numbers too long for a double stay apart as labels, and long fractions stay numbers", async () => {
  const record = (id, x) => `{"id":${id},"x":${x},"note":"a:12345678901234567890"}\n`;
  const json =
    record("1234567890123456789", "0.12345678901234567") + record("-1234567890123456790", "12345678901234567.5");
  expect((await read(json, { types: [{ column: "id", type: "text" }] })).columns).toEqual({
    id: ["1234567890123456789", "-1234567890123456790"],
    x: [Number("0.12345678901234567"), Number("12345678901234567.5")],
    note: ["a:12345678901234567890", "a:12345678901234567890"],
  });
});

test("a key that first appears late is a column", async () => {
  const { columns, lines } = await read(`${'{"x":1234567.5}\n'.repeat(80_000)}{"y":2}`);
  expect([columns.y[0], columns.y.at(-1), columns.x.at(-1), lines.at(-1)]).toEqual([null, 2, null, 80_001]);
});

test.each([
  ['[{"x":1},\n{"x":2}', "bad-json", 2],
  ['[{"x":1}\n{"x":2}]', "bad-json", 2],
  ['{"x":1}\n{"x":2,}\n', "bad-json", 2],
  ['[{"x":1},\n3]', "ragged-row", 2],
  ['{"x":1}\n{"x":2}\n{"x":"oops"}', "not-a-number", 3],
  ["[".repeat(100_000), "too-large", 1],
])("bad JSON, case %#", async (json, code, line) => {
  await expect(read(json)).rejects.toMatchObject({ code, place: { line } });
});

test("readJson", async () => {
  expect(await readJson(sourceOf('\ufeff{"a":["[[["]}'))).toEqual({ a: ["[[["] });
  await expect(readJson(sourceOf('{\n"a":1,\n}'))).rejects.toThrow(/^t\.csv, line 3: this is not valid JSON/);
  await expect(readJson(sourceOf(`${"[".repeat(65)}${"]".repeat(65)}`))).rejects.toThrow(/nested more than 64/);
  await expect(readJson({ ...sourceOf("{}"), size: 2 ** 29 })).rejects.toMatchObject({ code: "too-large" });
});

test("a model is written only if it can be read again", async () => {
  expect(await readJson(sourceOf(modelBytes("m.json", { a: [1] })))).toEqual({ a: [1] });
  const megabyte = "x".repeat(2 ** 20);
  for (const size of [257, 600])
    expect(() => modelBytes("m.json", new Array(size).fill(megabyte))).toThrow(/^m\.json: the model would be larger/);
});
