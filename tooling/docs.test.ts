// The manual is true: its examples run and type-check against the built packages, and its links lead somewhere.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import ts from "typescript";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { canBrowse, openStage } from "../apps/web/test/browser.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "densitas-docs-"));
const read = (path) => readFileSync(join(root, path), "utf8");
const markdownIn = (folder) =>
  readdirSync(join(root, folder)).flatMap((name) => (name.endsWith(".md") ? [join(folder, name)] : []));
const manual = ["README.md", ...markdownIn("docs")];
const FENCED = /^```(\w*)\n(.*?)^```$/gms;

/** Each page has a folder of its own, in which its examples run in order and find each other's files. */
const folderOf = (page) => join(scratch, basename(page, ".md"));
const blocksOf = (page) =>
  Array.from(read(page).matchAll(FENCED), ([, language, code], index) => ({
    language,
    code,
    path: join(folderOf(page), `block-${index + 1}`),
  }));

/** The arguments of each line that calls the command. */
function callsIn(script) {
  return Array.from(script.replaceAll("\\\n", "").matchAll(/^(?:densitas|npm start --) (.*)$/gm), ([, line]) =>
    Array.from(line.replace(/ #.*/, "").matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word),
  );
}

beforeAll(() => {
  const installed = (name) => join(scratch, "node_modules", name);
  mkdirSync(installed("@densitas"), { recursive: true });
  symlinkSync(join(root, "apps/cli"), installed("densitas"), "junction");
  for (const name of readdirSync(join(root, "packages")))
    symlinkSync(join(root, "packages", name), installed(`@densitas/${name}`), "junction");
  writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');
  for (const page of manual) {
    cpSync(join(root, "examples"), join(folderOf(page), "examples"), { recursive: true });
    for (const { language, code, path } of blocksOf(page)) if (language === "ts") writeFileSync(`${path}.ts`, code);
  }
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** Builds the page of the penguin model with Vite, which gets no settings, and reads its first answer. */
async function visit(folder, html) {
  writeFileSync(join(folder, "index.html"), html);
  await build({ root: folder, base: "./", configFile: false, logLevel: "error" });
  const stage = await openStage(join(folder, "dist"));
  try {
    const page = await stage.browser.newPage();
    await page.goto(stage.address);
    expect(await page.innerText("output:not(:empty)")).toBe("Adelie");
  } finally {
    await stage.close();
  }
}

const hasExamples = (page) => blocksOf(page).some(({ language }) => ["sh", "ts"].includes(language));

test.concurrent.each(manual.filter(hasExamples))("the examples of %s run", async (page) => {
  const cwd = folderOf(page);
  const node = (...args) => promisify(execFile)(process.execPath, args, { cwd, maxBuffer: 2 ** 26 });
  for (const { language, code, path } of blocksOf(page)) {
    if (language === "sh") for (const args of callsIn(code)) await node(join(root, "apps/cli/dist/main.js"), ...args);
    if (language === "html" && canBrowse(page)) await visit(cwd, code);
    if (language === "ts") {
      writeFileSync(`${path}.js`, ts.transpile(code, { target: ts.ScriptTarget.ESNext }));
      await node(`${path}.js`);
    }
  }
});

test("the examples type-check", () => {
  const files = manual.flatMap(blocksOf).flatMap(({ language, path }) => (language === "ts" ? [`${path}.ts`] : []));
  const settings = {
    strict: true,
    target: "es2023",
    module: "nodenext",
    allowJs: true,
    noEmit: true,
    skipLibCheck: true,
    types: ["node"],
  };
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...settings, typeRoots: ["node_modules/@types"] },
    join(root, "tooling"),
  );
  const host = ts.createCompilerHost(options);
  expect(files).not.toEqual([]);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(ts.createProgram(files, options, host)), host)).toBe("");
});

const proseOf = (page) => read(page).replace(FENCED, "");
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
const linksOf = (page) => Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => link);

test.each(["", "bench", "docs", "examples"].flatMap(markdownIn))("the links of %s lead somewhere", (page) => {
  const broken = linksOf(page).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const linked = linksOf("README.md").map((link) => join(link));
  expect(markdownIn("docs").filter((page) => !linked.includes(page))).toEqual([]);
});
