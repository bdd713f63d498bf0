// What a user does, on the page and at the command line.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, expect } from "vitest";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const COMMAND = join(ROOT, "apps/cli/dist/main.js");
export const PENGUINS = readFileSync(join(ROOT, "examples/penguins.csv"), "utf8");

/** The user's folder, where downloads go and commands run. */
export const folder = mkdtempSync(join(tmpdir(), "densitas-web-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function read(name) {
  return readFileSync(join(folder, name), "utf8");
}

/** Runs a line in a shell, as if it were pasted there. */
export async function shell(line) {
  const env = { ...process.env, NODE: process.execPath, COMMAND };
  const script = `densitas() { "$NODE" "$COMMAND" "$@"; }\n${line}`;
  return (await promisify(execFile)("sh", ["-c", script], { cwd: folder, env })).stdout;
}

/** The part of the page that is in view; the other views are only hidden. */
export function shown(page, selector) {
  return page.locator(selector).filter({ visible: true });
}

export function field(page, label) {
  return page.getByLabel(label, { exact: true }).filter({ visible: true });
}

export function chart(page, id) {
  return shown(page, `[data-chart="${id}"] svg.chart`);
}

/** Waits until the view has its results, and three frames in a row find nothing at work. */
export async function settle(page) {
  await page.evaluate(async () => {
    const there = (selector) => [...document.querySelectorAll(selector)].some((each) => each.checkVisibility());
    for (let calm = 0; calm < 3; ) {
      await new Promise(requestAnimationFrame);
      calm = there('[aria-busy="true"], .status') || !there(".answer, .problem, .notice") ? 0 : calm + 1;
    }
  });
}

export async function openFile(page, path, button = "Open a file") {
  await field(page, button).setInputFiles(path);
  await page.getByText(path.split("/").at(-1)).filter({ visible: true }).first().waitFor();
  await settle(page);
}

export async function choose(page, label, value) {
  await field(page, label).selectOption(value);
  await settle(page);
}

export async function type(page, label, text) {
  await field(page, label).fill(text);
  await settle(page);
}

/** Presses a button that downloads a file into the user's folder, and gives its text. */
export async function save(page, button, name?) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await download.saveAs(join(folder, name ?? download.suggestedFilename()));
  return read(name ?? download.suggestedFilename());
}

export function commandLine(page) {
  return shown(page, ".snippet code").first().textContent();
}

/** The two hold the same, with numbers equal to 1e-9. */
export function expectAgreement(ours, theirs, path = "") {
  if (typeof theirs === "number")
    expect(Math.abs(ours - theirs), path).toBeLessThanOrEqual(1e-9 * Math.max(1, Math.abs(theirs)));
  else if (typeof theirs !== "object" || theirs === null) expect(ours, path).toBe(theirs);
  else {
    expect(Object.keys(ours), path).toEqual(Object.keys(theirs));
    for (const key of Object.keys(theirs)) expectAgreement(ours[key], theirs[key], `${path}.${key}`);
  }
}

/** The model that the page downloads is the one that its command line saves. They stay as page.json and command.json. */
export async function expectSameModel(page) {
  await settle(page);
  expect(await shown(page, ".problem").allTextContents()).toEqual([]);
  const line = await commandLine(page);
  const [text] = await Promise.all([
    save(page, "Download the model", "page.json"),
    shell(`${line} --out command.json`),
  ]);
  expectAgreement(JSON.parse(text), JSON.parse(read("command.json")), line);
  return JSON.parse(text);
}
