import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { writeFileSafely } from "./output.ts";
import { openResults } from "./results.ts";
import { openSource } from "./source.ts";

let folder = "";
let path = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "densitas-files-"));
  path = join(folder, "out");
});
afterEach(() => rmSync(folder, { recursive: true }));

const batch = (values) => ({
  size: values.length,
  fields: [
    { columns: [{ name: "id", cells: values.map(() => "x") }] },
    { key: "density", columns: [{ name: "density", cells: Float64Array.from(values) }] },
    { key: "pair", nested: true, columns: ["a", "b"].map((name) => ({ name, cells: values.map(() => name) })) },
  ],
});

test("a missing file and a folder get clear faults", async () => {
  await expect(openSource(path)).rejects.toThrow(/out: cannot read it: there is no such file/);
  await expect(openSource(folder)).rejects.toThrow(/it is a folder/);
  await expect(writeFileSafely(join(path, "x"), "")).rejects.toThrow(/its folder does not exist/);
  await expect(writeFileSafely(folder, "")).rejects.toThrow(/it is a folder/);
});

test.skipIf(process.platform === "win32")("a replaced file keeps its mode and its links", async () => {
  writeFileSync(path, "old");
  chmodSync(path, 0o640);
  symlinkSync("out", join(folder, "link"));
  await writeFileSafely(join(folder, "link"), "new");
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o640]);
  expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
});

test("aborted results leave the old file and nothing else", async () => {
  writeFileSync(path, "old");
  const results = openResults({ path, json: false });
  await results.write(batch([1]));
  await results.abort();
  expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["old", ["out"]]);
});

test.each([
  [false, "id,density,a,b\nx,1,a,b\nx,-Inf,a,b\n"],
  [true, '{"notes":[],"density":[1,null],"pair":[["a","b"],["a","b"]]}\n'],
])("batches join into one document (JSON: %s)", async (json, expected) => {
  const results = openResults({ path, json });
  for (const values of [[], [1], [], [-Infinity]]) await results.write(batch(values));
  await results.finish({ notes: [] });
  expect(readFileSync(path, "utf8")).toBe(expected);
});
