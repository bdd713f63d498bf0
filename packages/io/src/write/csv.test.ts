import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { gridOf } from "../grid.ts";
import { csvText, jsonTask, printable } from "../index.ts";
import { packColumn } from "../packed.ts";

const batchOf = (size, columns) => ({
  size,
  fields: [{ nested: true, columns: Object.entries(columns).map(([name, cells]) => ({ name, cells })) }],
});
const packed = (texts) =>
  packColumn(
    gridOf(
      texts.map((text) => ({ line: 1, cells: [text] })),
      1,
    ),
    0,
  );

test("formulas become text, and signed numbers stay", () => {
  const labels = ["=SUM(A1)", "+1", "-1", "-1e-3", "@x", "-A1", " =1", "-", "-1+2", "a\u001b[2J"];
  const lines = csvText(batchOf(labels.length, { "=name": labels }), { header: true }).split("\n");
  expect(lines).toEqual([
    "'=name",
    "'=SUM(A1)",
    "+1",
    "-1",
    "-1e-3",
    "'@x",
    "'-A1",
    "' =1",
    "-",
    "'-1+2",
    "a\\u001b[2J",
    "",
  ]);
});

test("missing and infinite cells", () => {
  const batch = batchOf(2, { x: Float64Array.of(Number.NaN, -Infinity), label: [null, "é"], novel: [true, false] });
  expect(csvText(batch, { header: false })).toBe(",,true\n-Inf,é,false\n");
  expect(Buffer.from(jsonTask.run(batch)[0]).toString()).toBe('[null,null,true],[null,"é",false]');
  expect(csvText(batchOf(1, { label: [null] }), { header: false })).toBe('""\n');
});

test("numbers and labels read back the same", () => {
  const label = fc.string({ unit: fc.constantFrom(...'a ,;"\n重😀') });
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), label, (value, text) => {
      const csv = csvText(batchOf(1, { x: Float64Array.of(value), label: [text] }), { header: false });
      const [x, back] = Papa.parse(csv, { delimiter: ",", newline: "\n" }).data[0];
      expect([Number(x), back]).toEqual([value + 0, text]);
    }),
  );
});

test("packed cells are written as strings are", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'-.1eA=@+,;"\t é\u001b'), maxLength: 3 }), {
    minLength: 20,
  });
  const write = (size, cells) => csvText(batchOf(size, { cells }), { header: false });
  fc.assert(
    fc.property(texts, (cells) => void expect(write(cells.length, packed(cells))).toBe(write(cells.length, cells))),
  );
});

test("printable", () => {
  expect(printable("a\u001b\u009b\u202e\né")).toBe("a\\u001b\\u009b\\u202e\\u000aé");
});
