import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInCatalog, modelsFor } from "@densitas/engine";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeSite } from "./site.ts";
import {
  COMMAND,
  chart,
  choose,
  commandLine,
  expectAgreement,
  expectSameModel,
  field,
  folder,
  openFile,
  ROOT,
  save,
  settle,
  shell,
  shown,
  type,
  write,
} from "./user.ts";

const spread = (row, step) => ((row + 1) * step) % 1;
const rows = Array.from({ length: 90 }, (_, row) => {
  const share = (spread(row, 0.618034) + spread(row, 0.414214) + (row % 2) / 2) / 2.6;
  const count = Math.floor(-4 * Math.log(spread(row, 0.732051)));
  return [share.toFixed(6), (share + spread(row, 0.236068)).toFixed(6), count, Number(row % 5 < 2), "ab"[row % 2]];
});
const table = write("the table.csv", `share,"size, in cm",count,flag,class\n${rows.join("\n")}\n`);
const COLUMNS = {
  "student-t": "count",
  poisson: "count",
  geometric: "count",
  "negative-binomial": "count",
  bernoulli: "flag",
  categorical: "class",
};

function cells(csv) {
  return csv.split(/[,\n]/).map((cell) => (cell && Number.isFinite(Number(cell)) ? Number(cell) : cell));
}

describeSite("the page beside the command", (visit) => {
  async function start(view) {
    const page = await visit(view);
    await openFile(page, table);
    return page;
  }

  test("every density is the same", async () => {
    const page = await start("fit");
    await expectSameModel(page);
    for (const { name } of modelsFor(builtInCatalog(), "density")) {
      await field(page, "Model").selectOption(name);
      await field(page, "Column").selectOption(COLUMNS[name] ?? "share");
      expect((await expectSameModel(page)).training.settings.model).toBe(name);
    }
  });

  test("joint, Bayesian and weighted densities are the same", async () => {
    const page = await start("fit");
    await field(page, "size, in cm").check();
    await expectSameModel(page);
    await choose(page, "Model", "multivariate-normal");
    await choose(page, "Method", "bayes");
    await type(page, "kappa, exactly", "3");
    await save(page, "Download prior.json");
    await page.getByText("Weights and censoring").click();
    await choose(page, "Weights", "count");
    expect((await expectSameModel(page)).training).toMatchObject({
      weights: "count",
      settings: { prior: { kappa: 3 } },
    });
  });

  test("every kind of classifier is the same, and under the user's decisions", async () => {
    const page = await start("classify");
    for (const name of ["flag", "count"]) await page.getByRole("checkbox", { name }).uncheck();
    const kinds = modelsFor(builtInCatalog(), "classifier").filter(({ name, family }) => !family && !COLUMNS[name]);
    for (const name of ["gamma", ...kinds.map(({ name }) => name)]) {
      await field(page, "Model").selectOption(name);
      expect((await expectSameModel(page)).training.settings.model).toBe(name);
    }
    await type(page, "Prior of a, exactly", "0.2");
    await type(page, "Cost of deciding a for b", "4");
    await type(page, "Reject below, exactly", "0.7");
    await save(page, "Download the table-costs.csv");
    expect((await expectSameModel(page)).rule.reject).toBe(0.7);
  });

  test.each([
    ["fit", "score", "scores"],
    ["classify", "predict", "predictions"],
  ])("a model of %s saved by one opens in the other", async (view, command, results) => {
    const page = await start(view);
    await expectSameModel(page);
    await page.getByRole("link", { name: "Saved model" }).click();
    await openFile(page, join(folder, "command.json"), "Open a model");
    await openFile(page, table, "Choose a file");
    const theirs = cells(await shell(`densitas ${command} page.json "the table.csv"`));
    expect(theirs.length).toBeGreaterThan(7 * rows.length);
    expectAgreement(cells(await save(page, `Download the ${results}`)), theirs);
  });

  test("the copied TypeScript gives the command's report", async () => {
    const page = await visit("fit", { permissions: ["clipboard-read", "clipboard-write"] });
    await openFile(page, table);
    await type(page, "Quantile, exactly", "0.9");
    await page.getByText("The same in TypeScript").click();
    await page.getByRole("button", { name: "Copy the TypeScript" }).click();
    await page.getByText("Copied").waitFor();
    // The program has to lie where its imports are found.
    const [place, home] = [mkdtempSync(join(ROOT, "apps/web/test/.program-")), process.cwd()];
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    onTestFinished(() => {
      log.mockRestore();
      process.chdir(home);
      rmSync(place, { recursive: true });
    });
    writeFileSync(join(place, "copied.ts"), await page.evaluate(() => navigator.clipboard.readText()));
    process.chdir(folder);
    await import(join(place, "copied.ts"));
    const report = JSON.parse(await shell(`${await commandLine(page)} --json`));
    expectAgreement(JSON.parse(log.mock.calls[0][0]), report);
    const quantile = await shown(page, ".answer dd").evaluate((figure) => figure.firstChild.textContent);
    expect(Number(quantile)).toBeCloseTo(report.quantiles[0].value, 3);
  });

  test("densitas web serves the site on loopback", async () => {
    const server = spawn(process.execPath, [COMMAND, "web", "--port", "0", "--no-open"]);
    onTestFinished(() => void server.kill());
    const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, "data")));
    const page = await visit("", { address });
    await settle(page);
    await chart(page, "density").waitFor();
    await expect(shell(`densitas web --port ${port} --no-open`)).rejects.toThrow("it is in use");
  });
});
