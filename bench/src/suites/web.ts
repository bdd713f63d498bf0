/// <reference lib="dom" />
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { findChromium, openStage } from "../../../apps/web/test/browser.ts";
import type { Bench } from "../bench.ts";
import { asRows, normalClasses, sizeName } from "../data.ts";
import { ROOT, scratchFile } from "../places.ts";

const SITE = join(ROOT, "apps", "web", "dist");
const STEPS = 21;

async function settle(page: Page): Promise<void> {
  await page.waitForTimeout(100);
  await page.locator('.results[aria-busy="false"] svg.chart').filter({ visible: true }).first().waitFor();
}

async function openTable(page: Page, path: string): Promise<void> {
  await page.getByLabel("Open a file").setInputFiles(path);
  await page.locator("h2", { hasText: "value" }).waitFor();
  await settle(page);
}

function tableFile(rows: number): string {
  const path = scratchFile(`${sizeName(rows)}.csv`);
  const { columns, labels } = normalClasses(rows, 4, 2);
  const lines = asRows(columns).map((row, at) => `${row.map((cell) => cell.toFixed(5))},class${labels[at]}`);
  writeFileSync(path, `value,b,c,d,class\n${lines.join("\n")}\n`);
  return path;
}

/** The median time from a move of a slider until the main chart is replaced and laid out. */
async function redrawTime(page: Page, label: string): Promise<number> {
  await settle(page);
  return page.getByRole("slider", { name: label }).evaluate(async (slider: HTMLInputElement, steps) => {
    const drawing = slider.closest(".workspace")?.querySelector(".drawing") as Element;
    const times: number[] = [];
    for (let step = 0; step < steps; step++) {
      await new Promise(requestAnimationFrame);
      const drawn = new Promise((resolve) => new MutationObserver(resolve).observe(drawing, { childList: true }));
      const start = performance.now();
      slider.value = String(60 + 4 * step);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await drawn;
      drawing.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[steps >> 1];
  }, STEPS);
}

async function sliders(bench: Bench, page: Page): Promise<void> {
  const measure = async (what: string, label: string): Promise<void> =>
    bench.figure({
      name: `Redraw for a ${what} slider, 10k rows`,
      value: await redrawTime(page, label),
      unit: "ms",
      atMost: 50,
    });
  const choose = (label: string, value: string): Promise<unknown> =>
    page.getByLabel(label, { exact: true }).selectOption(value);
  await openTable(page, tableFile(10_000));
  await choose("Model", "parzen");
  await measure("bandwidth", "Bandwidth");
  await choose("Model", "normal");
  await choose("Method", "bayes");
  await settle(page);
  await page.getByLabel("kappa, exactly").fill("5000");
  await measure("prior", "mean");
  await choose("Model", "auto");
  await measure("quantile", "Quantile");
  await page.getByRole("link", { name: "Classify" }).click();
  await measure("class prior", "Prior of class0");
}

async function largeFile(bench: Bench, page: Page): Promise<void> {
  const path = tableFile(bench.quick ? 100_000 : 1_000_000);
  const watch = await page.evaluateHandle(() => {
    const gaps = { last: performance.now(), longest: 0 };
    setInterval(() => {
      gaps.longest = Math.max(gaps.longest, performance.now() - gaps.last);
      gaps.last = performance.now();
    }, 4);
    return gaps;
  });
  const start = performance.now();
  await openTable(page, path);
  bench.figure({
    name: "Large file: read, ranked and drawn, 1M rows",
    value: (performance.now() - start) / 1000,
    unit: "s",
  });
  const value = await watch.evaluate(({ longest }) => longest);
  bench.figure({ name: "Large file: longest pause of the page, 1M rows", value, unit: "ms", atMost: 200 });
}

export async function suite(bench: Bench): Promise<void> {
  if (!findChromium())
    return console.error("Skipped the web suite: it needs Chromium on PATH, or in DENSITAS_CHROMIUM.");
  const { browser, address, served, close } = await openStage(SITE);
  const visit = async (): Promise<Page> => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(120_000);
    await page.goto(address);
    await settle(page);
    return page;
  };
  try {
    await visit();
    const bytes = [...new Set(served)].reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
    bench.figure({ name: "First view, gzipped, with the engine", value: bytes / 1000, unit: "kB", atMost: 300 });
    if (bench.wants("Redraw for a slider, 10k rows")) await sliders(bench, await visit());
    if (bench.wants("Large file, 1M rows")) await largeFile(bench, await visit());
  } finally {
    await close();
  }
}
