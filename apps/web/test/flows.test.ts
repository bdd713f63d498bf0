import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { describeSite } from "./site.ts";
import {
  chart,
  choose,
  commandLine,
  expectSameModel,
  field,
  openFile,
  PENGUINS,
  ROOT,
  save,
  settle,
  shown,
  type,
  write,
} from "./user.ts";

const text = (page, selector) => shown(page, selector).first().textContent();

/** Hands text to the page as a dropped file, or as a paste. */
async function hand(page, how, content) {
  await page.evaluate(
    ([event, given]) => {
      const data = new DataTransfer();
      if (event === "drop") data.items.add(new File([given], "dropped.csv"));
      else data.setData("text/plain", given);
      document.body.dispatchEvent(
        event === "drop"
          ? new DragEvent(event, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(event, { clipboardData: data, bubbles: true }),
      );
    },
    [how, content],
  );
  await shown(page, "strong")
    .filter({ hasText: how === "drop" ? "dropped" : "pasted" })
    .waitFor();
  await settle(page);
}

/** From now on no question reaches a worker, so that every job stays at work. */
function holdJobs(page) {
  return page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
}

describeSite("the app", (visit) => {
  async function start(view = "") {
    const page = await visit(view);
    await settle(page);
    return page;
  }

  test("opens on a working example, and takes a table in every format", async () => {
    const page = await start();
    const estimates = () => text(page, '[aria-label="Parameters"]');
    const expected = await estimates();
    await chart(page, "density").waitFor();
    for (const name of ["penguins.xlsx", "penguins.parquet"]) {
      await openFile(page, write(name, readFileSync(join(ROOT, "packages/io/fixtures", name))));
      await expectSameModel(page);
    }
    await openFile(page, write("penguins.csv.gz", gzipSync(PENGUINS)));
    expect(await estimates()).toBe(expected);
    await hand(page, "drop", PENGUINS);
    expect(await estimates()).toBe(expected);
    await hand(page, "paste", PENGUINS.replaceAll(",", "\t"));
    expect(await estimates()).toBe(expected);
  });

  test("lets the user correct how a file is read", async () => {
    const page = await start();
    await hand(page, "paste", "depth\n1.5\n2.5\n-999\n4.5\n3.5\n");
    await choose(page, "Model", "normal");
    await page.getByText("See and correct").click();
    await field(page, "Also missing").fill("-999");
    await field(page, "Also missing").press("Enter");
    await settle(page);
    expect(await text(page, '[aria-label="Parameters"] tbody td')).toBe("3");
    await choose(page, "depth", "category");
    await choose(page, "Model", "auto");
    expect(await text(page, "h2")).toContain("categorical");
    expect(await commandLine(page)).toContain("--missing=-999 --types depth=category");
  });

  test("keeps half-typed text when a result arrives", async () => {
    const page = await start();
    await page.getByText("See and correct").click();
    await field(page, "Also missing").pressSequentially("-99");
    // This starts a job and leaves the focus where it is.
    await choose(page, "Separator", "comma");
    await page.keyboard.type("9\n");
    await settle(page);
    expect(await commandLine(page)).toContain("--missing=-999");
  });

  test("keeps what was entered for a table that it applies to", async () => {
    const page = await start();
    await hand(page, "paste", "depth,site\n1.5,1\n2.5,2\n-999,1\n4.5,2\n");
    await page.getByText("See and correct").click();
    await page.getByRole("combobox", { name: "site" }).selectOption("text");
    await field(page, "Also missing").fill("-999");
    await field(page, "Also missing").press("Enter");
    await choose(page, "Separator", "comma");
    await choose(page, "Model", "normal");
    await type(page, "Quantile, exactly", "0.9");
    const line = await commandLine(page);

    await openFile(page, write("other.csv", "height\n1\n-999\n4\n"));
    expect(await commandLine(page)).toBe("densitas fit other.csv --column height");
    await openFile(page, write("later.csv", "depth;site\n5;1\n-999;2\n9;1\n"));
    expect(await text(page, '[aria-label="Parameters"] tbody td')).toBe("7");
    const words = (command) => command.split(" ").slice(3).sort();
    expect(words(await commandLine(page))).toEqual(words(line.replace(" --separator ,", "")));
  });

  test("keeps priors only for the same classes", async () => {
    const page = await start("classify");
    await choose(page, "Model", "lda");
    await type(page, "Prior of Gentoo, exactly", "0.9");
    await type(page, "Reject below, exactly", "0.7");
    await openFile(page, write("fewer.csv", PENGUINS.replaceAll(/^Gentoo.*\n/gm, "")));
    expect(await commandLine(page)).toBe("densitas train fewer.csv --label species --reject 0.7 --model lda");
    await openFile(page, write("again.csv", PENGUINS));
    expect((await expectSameModel(page)).rule.reject).toBe(0.7);
    expect(await commandLine(page)).toContain("Gentoo=0.9");
  });

  test.each([
    ["gamma.json", "density"],
    ["mixture-joint.json", "contours"],
  ])("draws the saved density %s", async (name, id) => {
    const page = await visit("model");
    await openFile(page, join(ROOT, "packages/testkit/fixtures/models", name), "Open a model");
    expect(await chart(page, id).count()).toBe(1);
  });

  test("shows a model picked from the ranking, and follows its sliders without a jump", async () => {
    const page = await start();
    await page.getByRole("button", { name: "gamma", exact: true }).click();
    await settle(page);
    expect(await text(page, '[aria-label="Parameters"]')).toMatch(/shape.* to .*rate/);
    expect(await chart(page, "density").textContent()).toContain("mixture");
    await chart(page, "likelihood").waitFor();
    expect(await save(page, "Download as SVG: Quantile")).toMatch(/^<svg xmlns/);

    const follows = async (label, id) => {
      await field(page, label).press("PageUp");
      await settle(page);
      const before = await chart(page, id).innerHTML();
      await page.evaluate(() => {
        const cards = () => [...document.querySelectorAll(".results .card")];
        const first = cards();
        window.steady = true;
        window.watch?.disconnect();
        window.watch = new MutationObserver(() => {
          window.steady &&= cards().length === first.length && first.every((card) => card.isConnected);
        });
        window.watch.observe(document.body, { childList: true, subtree: true });
      });
      for (let step = 0; step < 3; step++) await field(page, label).press("PageDown");
      await settle(page);
      expect(await chart(page, id).innerHTML(), label).not.toBe(before);
      expect(await page.evaluate(() => window.steady), label).toBe(true);
    };
    await follows("Quantile", "density");
    await choose(page, "Model", "parzen");
    await follows("Bandwidth", "density");
    await choose(page, "Model", "normal");
    await choose(page, "Method", "bayes");
    await follows("kappa", "posterior-mean");
  });

  test("shows an error once, beside its cause, and loses nothing", async () => {
    const page = await start();
    await choose(page, "Model", "parzen");
    await type(page, "Quantile, exactly", "0.9");
    await type(page, "Bandwidth, exactly", "-1");
    expect(await shown(page, ".problem").count()).toBe(1);
    expect(await text(page, '.field:has([aria-label="Bandwidth, exactly"]) .problem')).toMatch(/^Bandwidth/);
    await type(page, "Bandwidth, exactly", "2");
    expect(await shown(page, ".problem").count()).toBe(0);
    expect(await text(page, ".answer")).toContain("90% quantile");
    await type(page, "Quantile, exactly", "7");
    expect(await text(page, ".side .problem")).toContain("between 0 and 1");
    await hand(page, "drop", "a,b\n1,2\n3,4\n5,6,7\n8,9\n1,3\n");
    expect(await text(page, ".problem")).toMatch(/line 4/i);
    await openFile(page, write("broken.json", '{"format":"densitas-model","formatVersion":1}'));
    expect(await text(page, ".problem")).toContain("damaged");
  });

  test("classifies: regions, live decisions, a typed row and a second file", async () => {
    const page = await start("classify");
    expect(await text(page, '[aria-label="Comparison"]')).toMatch(/auto.*lda/);
    for (const id of ["regions", "classes", "confusion", "roc", "calibration", "rejection", "evidence"])
      await chart(page, id).waitFor();
    await choose(page, "Up", "body_mass");
    expect(await chart(page, "regions").textContent()).toContain("body_mass");
    for (const [label, value] of [
      ["Prior of Gentoo, exactly", "0.9"],
      ["Cost of deciding Adelie for Chinstrap", "20"],
      ["Reject below, exactly", "0.99"],
    ]) {
      const before = await chart(page, "regions").innerHTML();
      await type(page, label, value);
      expect(await chart(page, "regions").innerHTML(), label).not.toBe(before);
    }
    expect(await text(page, ".answer")).toContain("rejected");
    await type(page, "Reject below, exactly", "3");
    expect(await shown(page, ".side .problem").count()).toBe(1);
    await page.getByRole("button", { name: "Reset the decisions" }).click();
    await settle(page);

    expect(await text(page, ".prediction dd")).toBe("Adelie");
    const row = page.getByRole("region", { name: "Try a row" });
    await field(row, "island").selectOption("Biscoe");
    for (const [name, value] of Object.entries({ bill_len: 48, bill_dep: 14, flipper_len: 220, body_mass: 5400 }))
      await field(row, name).fill(String(value));
    await settle(page);
    expect(await text(page, ".prediction dd")).toBe("Gentoo");
    expect(await chart(page, "evidence").textContent()).toContain("bill_dep = 14");

    await openFile(page, write("new.csv", PENGUINS.split("\n").slice(0, 3).join("\n")), "Choose a file");
    expect((await save(page, "Download the predictions")).trim().split("\n")[2]).toMatch(/^Adelie,.*,Adelie,/);
  });

  test("keeps markup in names and labels as text", async () => {
    const [name, label] = ["<img src=x onerror=alert(1)>", "</text><script>alert(1)</script>"];
    const rows = Array.from(
      { length: 40 },
      (_, row) => `${((row * 0.618) % 1) + (row % 2)},${(row * 0.414) % 1},${row % 2 ? label : "__proto__"}`,
    );
    const page = await start();
    await hand(page, "paste", `${name},__proto__,class\n${rows.join("\n")}`);
    expect(await chart(page, "density").textContent()).toContain(name);
    await page.getByRole("link", { name: "Classify" }).click();
    await chart(page, "evidence").waitFor();
    expect(await chart(page, "regions").textContent()).toContain(label);
    expect(await page.locator("main img, main script").count()).toBe(0);
    expect(await save(page, "Download as SVG: Decision regions")).not.toMatch(/<img|<script/);
  });

  test("shows that a job is running, and cancels it", async () => {
    const page = await start();
    // The job cannot end while its code is held back.
    let holding = true;
    await page.context().route("**/train-*.js", (route) => holding || route.continue());
    await page.getByRole("link", { name: "Classify" }).click();
    await page.getByRole("progressbar").waitFor();
    await page.getByRole("button", { name: "Cancel" }).click();
    holding = false;
    await page.getByRole("button", { name: "Run again" }).click();
    await chart(page, "regions").waitFor();
  });

  test("keeps the panel open once a fault is mended in it", async () => {
    const page = await start();
    await page.getByText("See and correct").click();
    await field(page, "Lines to skip").pressSequentially("999");
    await shown(page, ".problem").waitFor();
    await field(page, "Lines to skip").fill("");
    await settle(page);
    expect([await shown(page, ".problem").count(), await field(page, "Lines to skip").count()]).toEqual([0, 1]);
  });

  test("offers no download and no features of an earlier model while the next is trained", async () => {
    const page = await start("classify");
    await choose(page, "Model", "lda");
    await openFile(page, write("new.csv", PENGUINS), "Choose a file");
    await holdJobs(page);
    await field(page, "Label").selectOption("sex");
    for (const name of ["Download the predictions", "Download the model"])
      expect(await page.getByRole("button", { name }).isDisabled(), name).toBe(true);
    expect(await page.getByRole("checkbox", { name: "species" }).isChecked()).toBe(true);
  });

  test("shows no ranking, and offers no model, of a column that is no longer chosen", async () => {
    const page = await start();
    await choose(page, "Model", "normal");
    await holdJobs(page);
    await field(page, "Column").selectOption("body_mass");
    expect(await shown(page, '[aria-label="Ranking"]').count()).toBe(0);
    await page.getByRole("button", { name: "Cancel" }).click();
    expect(await page.getByRole("button", { name: "Download the model" }).isDisabled()).toBe(true);
  });

  test.each(["fit", "classify"])("fits the width of a phone in the %s view", async (view) => {
    const page = await visit(view, { viewport: { width: 360, height: 700 } });
    await settle(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
