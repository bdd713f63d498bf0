// Where the tests run jobs: on texts in memory, or through the built command in a folder of their own.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { builtInCatalog } from "@densitas/engine";
import { bytesSource, openTable } from "@densitas/io";
import { afterAll } from "vitest";

export const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

export function example(name) {
  return readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8");
}

/** The context of a job whose files are these texts, by name. */
export function contextOver(files, more = {}) {
  return {
    catalog: builtInCatalog(),
    openTable: (name, read) => openTable(bytesSource(name, new TextEncoder().encode(files[name])), read),
    readJson: async (name) => JSON.parse(files[name]),
    emit: async () => {},
    ...more,
  };
}

/** A folder that holds these files, and the command run in it. Its name has characters that a URL must escape. */
export function folderWith(files) {
  const cwd = mkdtempSync(join(tmpdir(), "densitas #"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return {
    cwd,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    densitas: (line, input = "") =>
      spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd, input, encoding: "utf8", maxBuffer: 2 ** 27 }),
  };
}
