import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isFault } from "@densitas/schemas";
import { build } from "tsdown";
import { afterAll, beforeAll, expect, test } from "vitest";
import { adder, double, refuse } from "../fixtures/tasks.ts";
import { workerPool } from "./index.ts";

const outDir = mkdtempSync(join(tmpdir(), "densitas-pool-"));
const pool = workerPool({ script: join(outDir, "worker.mjs"), size: 2 });

beforeAll(async () => {
  const entry = fileURLToPath(new URL("../fixtures/worker.ts", import.meta.url));
  await build({ config: false, entry, outDir, dts: false, logLevel: "silent", deps: { alwaysBundle: [/./] } });
});

afterAll(async () => {
  await pool.close();
  rmSync(outDir, { recursive: true });
});

test("tasks run on other threads, and buffers are handed over", async () => {
  const inputs = [1, 2, 3, 4].map((value) => new Float64Array(1000).fill(value));
  const outputs = await Promise.all(inputs.map((input) => pool.run(double, input, [input.buffer])));
  expect(outputs.map((output) => output[999])).toEqual([2, 4, 6, 8]);
  expect(inputs.map((input) => input.length)).toEqual([0, 0, 0, 0]);
});

test("a fault keeps its code and place", async () => {
  const error = await pool.run(refuse, 7).catch((error) => error);
  expect(isFault(error)).toBe(true);
  expect([error.message, error.code, error.place]).toEqual(["no", "refused", { row: 7 }]);
});

test("a pool of one starts no thread", async () => {
  expect(await workerPool({ script: "absent.js", size: 1 }).run(double, Float64Array.of(1))).toEqual(
    Float64Array.of(2),
  );
});

test("each thread prepares a task once for each setup", async () => {
  const values = [...Array(20).keys()];
  for (const step of [100, 200]) {
    const outputs = await Promise.all(values.map(pool.prepare(adder, { step })));
    expect(outputs.map(({ sum }) => sum)).toEqual(values.map((value) => value + step));
    expect(new Set(outputs.map(({ start }) => start)).size).toBeLessThanOrEqual(pool.size);
  }
});
