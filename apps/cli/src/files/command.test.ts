import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";

const main = fileURLToPath(new URL("../../dist/main.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "densitas-large-"));
const densitas = (line, input = "") =>
  execFileSync(process.execPath, [main, ...line.split(" ")], {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 27,
    stdio: "pipe",
  });
const start = (line) => spawn(process.execPath, [main, ...line.split(" ")], { cwd });

// Long enough to be read and written on threads.
const rows = Array.from(
  { length: 120_000 },
  (_, row) => `${Math.sin(row) + (row % 2)},${Math.cos(3 * row)},k${row % 2},row ${row}${".".repeat(60)}\n`,
);
const table = `x,y,kind,remark\n${rows.join("")}`;

beforeAll(() => {
  writeFileSync(join(cwd, "large.csv"), table);
  densitas("train large.csv --label kind --model qda --out one.json --threads 1");
});
afterAll(() => rmSync(cwd, { recursive: true }));

test("results do not depend on the number of threads, or on whether the table comes through a pipe", () => {
  densitas("train - --label kind --model qda --out three.json --threads 3", table);
  expect(readFileSync(join(cwd, "three.json"), "utf8")).toBe(readFileSync(join(cwd, "one.json"), "utf8"));
  const [one, three] = [1, 3].map((threads) => densitas(`predict one.json large.csv --threads ${threads}`));
  expect(one === three).toBe(true);
  expect(
    one
      .split("\n")
      .slice(1, -1)
      .every((line, row) => line.startsWith(rows[row].trim())),
  ).toBe(true);
});

test("a fault found on a thread names its line", () => {
  const damaged = table.replace(rows[100_000], "oops,1,k0,x\n");
  expect(() => densitas("predict one.json - --json --threads 2", damaged)).toThrow(/line 100002, column "x": "oops"/);
});

test("a closed pipe ends the command quietly", async () => {
  const child = start("predict one.json large.csv");
  child.stdout.once("data", () => child.stdout.destroy());
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([errors, code]).toEqual([[], 0]);
});

test.skipIf(process.platform === "win32")("an interrupt leaves the old file and nothing else", async () => {
  const folder = join(cwd, "kept");
  mkdirSync(folder);
  writeFileSync(join(folder, "out.csv"), "old");
  const child = start("predict one.json large.csv --out kept/out.csv");
  const watcher = watch(folder).once("change", () => child.kill("SIGINT"));
  const [, signal] = await once(child, "exit");
  watcher.close();
  expect([signal, readdirSync(folder), readFileSync(join(folder, "out.csv"), "utf8")]).toEqual([
    "SIGINT",
    ["out.csv"],
    "old",
  ]);
});
