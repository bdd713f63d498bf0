import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { sourceOf } from "../../fixtures/read.ts";
import { csvText, jsonTask, openTable, printable, withSpelledLabels } from "../index.ts";
import { packTexts } from "../packed.ts";

const batchOf = (size, columns) => ({
  size,
  fields: [{ nested: true, columns: Object.entries(columns).map(([name, cells]) => ({ name, cells })) }],
});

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
    fc.property(texts, (cells) => void expect(write(cells.length, packTexts(cells))).toBe(write(cells.length, cells))),
  );
});

test("numbers are spelled as String spells them", () => {
  const neighbours = (value) => [value * (1 - 2 ** -53), value, value * (1 + 2 ** -52)];
  const round = Array.from({ length: 640 }, (_, at) => [Number(`1e${at - 323}`), 2 ** (at - 320)]).flat();
  const drawn = fc.sample(fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: -40, max: 18 })), {
    seed: 1,
    numRuns: 20_000,
  });
  const mixed = drawn.flatMap(([a, b, power]) => [(a / (b + 1)) * 10 ** power, -Number(`${a}e${power}`), a / 1024]);
  const values = [...round.flatMap(neighbours), ...mixed].filter(Number.isFinite);
  const lines = csvText(batchOf(values.length, { x: Float64Array.from(values) }), { header: false }).split("\n");
  expect(values.filter((value, row) => lines[row] !== String(value))).toEqual([]);
});

test("labels that are spelled early are not escaped twice", () => {
  const batch = batchOf(3, { label: ["=a,b", null, "=a,b"], novel: [true, false, true] });
  expect(csvText(withSpelledLabels(batch), { header: false })).toBe(`"'=a,b",true\n,false\n"'=a,b",true\n`);
});

test.each([
  ["1.5,-2,a\n3,,b\n", "1.5,-2,a\n3,,b\n"],
  ['1.5,-2,a\n"3", 4 ,"b,c"\n', '1.5,-2,a\n3,4,"b,c"\n'],
  ["1.5,2,a\n3,=1+1,-b\n", "1.5,2,a\n3,'=1+1,'-b\n"],
  ["1,5;-2;a\n3;4;é\n", '"1,5",-2,a\n3,4,é\n'],
])("the cells of a long file of %j pass from its bytes to the output", async (rows, expected) => {
  const table = await openTable(
    sourceOf(`x,y,z\n`.replaceAll(",", rows.includes(";") ? ";" : ",") + rows.repeat(8000)),
  );
  let csv = "";
  for await (const { size, texts } of table.read({ texts: [0, 1, 2] })) {
    csv += csvText(batchOf(size, texts), { header: false });
  }
  expect(csv).toBe(expected.repeat(8000));
});

test("printable", () => {
  expect(printable("a\u001b\u009b\u202e\né")).toBe("a\\u001b\\u009b\\u202e\\u000aé");
});
