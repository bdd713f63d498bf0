import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));
const adapters = ["io", "plot", "workers"];
const allowed = {
  "packages/schemas": [],
  "packages/core": ["schemas"],
  "packages/engine": ["core", "schemas"],
  "packages/io": ["schemas"],
  "packages/plot": ["schemas"],
  "packages/workers": ["schemas"],
  "packages/testkit": ["core", "engine", "schemas"],
  "apps/cli": ["engine", "schemas", ...adapters],
  "apps/web": ["engine", "schemas", ...adapters],
};
// An app computes nothing; these only hand the library on, or show it at work.
const mayImportCore = [join("apps", "cli", "src", "index.ts"), join("apps", "web", "src", "learn")];

const folders = ["packages", "apps"].flatMap((top) => readdirSync(join(root, top)).map((name) => `${top}/${name}`));

describe.each(folders)("%s", (folder) => {
  const source = join(root, folder, "src");
  const files = readdirSync(source, { recursive: true })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .map((name) => ({ path: join(source, name), text: readFileSync(join(source, name), "utf8") }));

  test("imports run one way", () => {
    const forbidden = (path, name) => {
      if (name.startsWith("node:")) return folder !== "apps/cli" && folder !== "packages/testkit";
      if (name.startsWith(".")) return /\.tsx?$/.test(name) && !resolve(dirname(path), name).startsWith(source + sep);
      const [scope, target] = name.split("/");
      if (target === "core" && mayImportCore.some((place) => path.includes(place))) return false;
      return scope === "@densitas" && !allowed[folder].includes(target);
    };
    const faults = files.flatMap(({ path, text }) =>
      ts
        .preProcessFile(text)
        .importedFiles.filter(({ fileName }) => forbidden(path, fileName))
        .map(({ fileName }) => `${path} imports ${fileName}`),
    );
    expect(faults).toEqual([]);
  });

  if (folder === "packages/core") {
    test("takes only types from the schemas", () => {
      const valueImport = /(import|export) (?!type )[^;]*from "@densitas\/schemas"/;
      expect(files.filter(({ text }) => valueImport.test(text)).map(({ path }) => path)).toEqual([]);
    });
  }
});
