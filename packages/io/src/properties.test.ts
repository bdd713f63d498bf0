import { gzipSync } from "node:zlib";
import { isFault } from "@densitas/schemas";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fixture, read } from "../fixtures/read.ts";
import { scan } from "./text/scan.ts";

const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const number = fc.oneof(
  finite,
  fc.integer(),
  fc.integer({ min: -1e9, max: 1e9 }).map((value) => value / 1000),
);
const label = fc.string({ unit: fc.constantFrom(...'ab ,;|\t"\n=é重'), maxLength: 6 }).map((text) => `k${text}z`);
const cells = (cell, size) => fc.array(fc.option(cell, { freq: 8 }), { minLength: size, maxLength: size });
// The first column is full and the first row proves the decimal mark, so that no table is ambiguous.
const tables = fc.integer({ min: 2, max: 12 }).chain((size) =>
  fc
    .array(
      fc.oneof(
        cells(number, size).map((rest) => [0.5, ...rest]),
        cells(label, size).map((rest) => ["kz", ...rest]),
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((columns) => [Array.from({ length: size + 1 }, (_, row) => row + 0.25), ...columns]),
);
const dialects = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|", "  "),
  mark: fc.constantFrom(".", ","),
  grouped: fc.boolean(),
  quoteAll: fc.boolean(),
  padded: fc.boolean(),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  missing: fc.constantFrom("", "NA", "null", "?"),
  title: fc.constantFrom([], ["# a comment"], ["Results of the trial", ""]),
  encoding: fc.constantFrom("utf8", "marked", "utf16le", "gzip"),
});

function write(columns, dialect, repeats) {
  const { separator, mark, grouped, quoteAll, padded, lineEnd, missing, title, encoding } = dialect;
  const spell = (cell) => {
    if (typeof cell !== "number") return cell ?? missing;
    const text = grouped
      ? String(cell).replace(/^-?\d+(?=\.\d+$|$)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","))
      : String(cell);
    return mark === "." ? text : text.replace(/[.,]/g, (found) => (found === "." ? "," : "."));
  };
  const quote = (text) => {
    const needed =
      quoteAll || /["\n]/.test(text) || text.includes(separator) || (separator === "  " && /^$|\s/.test(text));
    return (padded ? " " : "") + (needed ? `"${text.replaceAll('"', '""')}"` : text);
  };
  const line = (row) => row.map(quote).join(separator) + lineEnd;
  const rows = columns[0].map((_, row) => line(columns.map((column) => spell(column[row]))));
  const text =
    title.map((text) => text + lineEnd).join("") +
    line(columns.map((_, index) => `c${index}`)) +
    rows.join("").repeat(repeats);
  if (encoding === "gzip") return gzipSync(text);
  return encoding === "utf8"
    ? Buffer.from(text)
    : Buffer.from(`\ufeff${text}`, encoding === "marked" ? "utf8" : encoding);
}

test.each([
  ["small", 1, 400],
  ["long enough for the fast path", 1200, 8],
])("random tables in random dialects read back equal: %s", async (_, repeats, numRuns) => {
  const property = fc.asyncProperty(tables, dialects, async (columns, dialect) => {
    const expected = columns.map((column, index) => [`c${index}`, Array(repeats).fill(column).flat()]);
    expect(JSON.stringify(Object.entries((await read(write(columns, dialect, repeats))).columns))).toBe(
      JSON.stringify(expected),
    );
  });
  await fc.assert(property, { numRuns });
});

const damages = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.oneof(fc.uint8Array({ maxLength: 3 }), fc.constantFrom(...'",\n[{').map(Buffer.from)),
  ),
  { minLength: 1, maxLength: 4 },
);
const penguins = fixture("../../../examples/penguins.csv").subarray(0, 1500);
const records = JSON.stringify([1, 2, 3].map((x) => ({ x, y: { z: [x] }, k: "a" })));

test.each([
  ["CSV", penguins],
  ["gzip", gzipSync(penguins)],
  ["JSON", Buffer.from(records)],
  ["xlsx", fixture("sheets.xlsx")],
  ["Parquet", fixture("types.parquet")],
])("random damage to %s gives a table or a clear fault", async (_, sound) => {
  const property = fc.asyncProperty(damages, async (changes) => {
    let bytes = sound;
    for (const [place, removed, added] of changes) {
      const at = place % (bytes.length || 1);
      // Binary formats hold offsets, so damage that keeps the length reaches deepest.
      const end = removed === 3 ? bytes.length : at + (removed === 2 ? 1 : added.length);
      bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(end)]);
    }
    const error = await read(bytes).then(
      () => undefined,
      (error) => error,
    );
    if (error && !isFault(error)) throw error;
    if (error) expect(error.message).toMatch(/^t\.csv\P{Cc}+$/u);
  });
  await fc.assert(property, { numRuns: 120 });
});

test("the fast path gives the nearest double, or leaves the cell alone", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const texts = [
    "9007199254740993",
    "9007199254740992.5",
    "0.1e1",
    "1e",
    "-",
    ".",
    "1.2.3",
    "1e-",
    "-0",
    "4503599627370497.50",
  ];
  for (let count = 0; count < 100_000; count++) {
    const value = (random() - 0.5) * 10 ** Math.floor(12 * random() - 4);
    texts.push([String(value), value.toExponential(18), value.toFixed(count % 21), value.toPrecision(17)][count % 4]);
  }
  const { values } = scan(Buffer.from(`${texts.join("\n")}\n`), ",", ".", 1);
  const taken = texts.map((text, cell) => ({ text, value: values[cell] })).filter(({ value }) => !Number.isNaN(value));
  expect(taken.filter(({ text, value }) => !Object.is(value, Number(text)))).toEqual([]);
  expect(taken.length).toBeGreaterThan(0.9 * texts.length);
});
