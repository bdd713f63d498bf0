// The packages as users get them: packed or from git, and installed by npm in empty folders outside the checkout.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { publint } from "publint";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { canBrowse, openStage } from "../apps/web/test/browser.ts";
import { bundleSizes } from "./bundle-sizes.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "densitas-install-"));
const [tarballs, alone, fromGit, together] = ["tarballs", "alone", "git", "together"].map((name) =>
  join(scratch, name),
);
const libraries = readdirSync(join(root, "packages")).map((name) => `@densitas/${name}`);
const read = (...path) => readFileSync(join(...path), "utf8");
const manifest = JSON.parse(read(root, "apps/cli/package.json"));
const tarballOf = (name) => join(tarballs, `${name.replace("@densitas/", "densitas-")}-${manifest.version}.tgz`);

// npm would take over the user agent of a calling pnpm, under which the root's prepare script builds nothing.
const { npm_config_user_agent: _, ...env } = process.env;

function run(cwd, program, ...args) {
  const shell = process.platform === "win32" && program !== process.execPath;
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, shell, encoding: "utf8" });
  expect(status, error?.message ?? stdout + stderr).toBe(0);
  return stdout;
}
const node = (cwd, ...args) => run(cwd, process.execPath, ...args);

function install(folder, sources, ...flags) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run(folder, "npm", "install", "--prefix", ".", "--no-audit", "--no-fund", ...flags, ...sources);
}

/** The URL of a new repository that holds the working tree as it is now, committed or not. */
function snapshot() {
  const repository = join(scratch, "densitas.git");
  const git = (...args) => run(root, "git", "--git-dir", repository, "--work-tree", root, ...args);
  run(scratch, "git", "init", "--bare", repository);
  git("add", "--all");
  git(
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "--no-verify",
    "-m",
    "snapshot",
  );
  return `git+${pathToFileURL(repository)}`;
}

/** A program that is both JavaScript and TypeScript, and prints 6. */
const fitting = (core, engine) => `
  import { mle, normal } from "${core}";
  import { loadModel, saveModel } from "${engine}";
  const { model } = mle(normal).fit([4, 5, 9]);
  const loaded = loadModel(saveModel(model), { type: "density" });
  console.log(String(model.params.mean + loaded.logDensity(1) - model.logDensity(1)));
  // @ts-expect-error A normal has no shape, so this fails unless the types are lost.
  model.params.shape;`;

function checkTypes(folder, program) {
  writeFileSync(join(folder, "typed.ts"), program);
  const tsc = [
    join(root, "node_modules/typescript/bin/tsc"),
    "typed.ts",
    "--strict",
    "--noEmit",
    "--lib",
    "es2023,dom",
  ];
  for (const module of ["nodenext", "preserve"]) node(folder, ...tsc, "--module", module, "--skipDefaultLibCheck");
}

beforeAll(() => {
  const filters = ["./packages/*", "./apps/cli"].flatMap((folders) => ["--filter", folders]);
  run(root, "pnpm", ...filters, "pack", "--pack-destination", tarballs);
});
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(["densitas", ...libraries])("publint finds nothing in %s", async (name) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(name))).buffer;
  expect((await publint({ pack: { tarball }, strict: true })).messages).toEqual([]);
});

test("the root is the command's package, in a form that npm can install from git", () => {
  const { version, bin, exports, files, dependencies, devDependencies } = JSON.parse(read(root, "package.json"));
  const fromCommand = JSON.parse(JSON.stringify({ bin, exports, files }).replaceAll("apps/cli/", ""));
  expect(manifest).toMatchObject({ version, ...fromCommand });
  expect([dependencies, Object.keys(devDependencies)]).toEqual([manifest.dependencies, ["turbo"]]);
});

test("the lockfile names no registry", () => {
  expect(read(root, "pnpm-lock.yaml")).not.toMatch(/tarball:|https?:\/\//);
});

/** What every install of densitas gives. */
function testInstalled(folder, main) {
  test("is a command", () => {
    expect(run(folder, join("node_modules", ".bin", "densitas"), "--version").trim()).toBe(manifest.version);
  });

  test("serves the web app", async () => {
    const server = spawn(process.execPath, [main, "web", "--no-open"], { cwd: folder });
    onTestFinished(() => void server.kill());
    const [address] = /http\S+/.exec(String(await once(server.stdout, "data")));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
    expect((await fetch(new URL(script, address))).headers.get("content-type")).toContain("javascript");
  });

  test("is a library with types", () => {
    const program = fitting("densitas", "densitas");
    expect(Number(node(folder, "--input-type=module", "--eval", program))).toBeCloseTo(6, 12);
    checkTypes(folder, program);
  });
}

describe("densitas from git", () => {
  // npm clones the repository, and builds it from nothing.
  beforeAll(() => install(fromGit, [snapshot()], "--prefer-offline"), 600_000);

  testInstalled(fromGit, join(fromGit, "node_modules/densitas/apps/cli", manifest.bin.densitas));
});

describe("densitas alone", () => {
  const installed = join(alone, "node_modules/densitas");
  const main = join(installed, manifest.bin.densitas);
  beforeAll(() => install(alone, [tarballOf("densitas")], "--offline"));

  testInstalled(alone, main);

  test.each(["xlsx", "parquet"])("reads %s and draws", (format) => {
    const data = join(root, `packages/io/fixtures/penguins.${format}`);
    const flags = `--column bill_len --model normal --json --plot ${format}.svg`.split(" ");
    expect(JSON.parse(node(alone, main, "fit", data, ...flags)).params.mean).toBeCloseTo(38.791525, 5);
    expect(read(alone, `${format}.svg`)).toContain("<svg");
  });

  test("reads a large file on threads", () => {
    const padding = ".".repeat(100);
    writeFileSync(join(alone, "large.csv"), `x,remark\n${`1,${padding}\n3,${padding}\n`.repeat(100_000)}`);
    writeFileSync(join(alone, "probe.cjs"), 'process.once("worker", () => console.log("thread"));');
    const flags = "fit large.csv --column x --model normal --threads 2 --json".split(" ");
    const [first, report] = node(alone, "--require", "./probe.cjs", main, ...flags).split("\n");
    expect([first, JSON.parse(report).params.mean]).toEqual(["thread", expect.closeTo(2, 12)]);
  });

  test.each(["dist", "dist/web"])("has the notices of what %s bundles", (folder) => {
    const notices = read(installed, folder, "licenses.txt");
    for (const name of ["zod", "papaparse", "@stdlib/math-base-special-erfc"]) expect(notices).toContain(`\n${name} `);
  });
});

describe("the libraries together", () => {
  const program = fitting("@densitas/core", "@densitas/engine");
  const importing = (names) => names.map((name, at) => `export * as library${at} from "${name}";`).join("\n");
  beforeAll(() => install(together, ["densitas", ...libraries].map(tarballOf), "--prefer-offline"));

  test.each(["densitas", ...libraries])("%s has the licence, and a README whose examples run", (name) => {
    const installed = join(together, "node_modules", name);
    expect(read(installed, "LICENSE")).toBe(read(root, "LICENSE"));
    for (const [, example] of read(installed, "README.md").matchAll(/```ts\n(.*?)```/gs))
      node(together, "--input-type=module", "--eval", example);
  });

  test("core has the notices of what it bundles", () => {
    expect(read(together, "node_modules/@densitas/core/dist/licenses.txt")).toContain("Apache License");
  });

  test("load from require", () => {
    const script = `for (const name of ${JSON.stringify(["densitas", ...libraries])}) require(name);
      const { mle, normal } = require("@densitas/core");
      console.log(JSON.stringify(mle(normal).fit([4, 5, 9]).model.params));`;
    expect(JSON.parse(node(together, "--input-type=commonjs", "--eval", script)).mean).toBe(6);
  });

  test("have types", () => checkTypes(together, importing(libraries) + program));

  test.runIf(canBrowse("the installed libraries"))("run in a Vite page with no settings", async () => {
    const forPages = libraries.filter((name) => name !== "@densitas/testkit");
    const imports = forPages.map((name) => `import("${name}")`);
    const reading = `const [{ openTable, bytesSource }] = await Promise.all([import("@densitas/io"), ${imports}]);
      const table = await openTable(bytesSource("a.csv", new TextEncoder().encode("wait\\n1\\n2\\n")));
      document.body.append(table.columns[0].name, " ", model.params.mean);`;
    writeFileSync(join(together, "index.html"), `<body><script type="module">${program}${reading}</script></body>`);
    await build({ root: together, base: "./", configFile: false, logLevel: "error" });
    const stage = await openStage(join(together, "dist"));
    onTestFinished(() => stage.close());
    const page = await stage.browser.newPage();
    await page.goto(stage.address);
    await expect.poll(() => page.innerText("body"), { timeout: 30_000 }).toBe("wait 6");
  });

  test("small programs make small bundles", async () => {
    expect((await bundleSizes(together)).filter(({ value, atMost }) => value > atMost)).toEqual([]);
  });
});
