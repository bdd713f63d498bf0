import { expect, test } from "vitest";
import { describeSite, PATIENTLY } from "./site.ts";

/** The settings, figures, formulas and drawn curves of the open lesson. */
async function shown(page) {
  await page.locator(".lesson svg.chart").nth(3).waitFor();
  return page.locator(".lesson").evaluate((lesson) => ({
    settings: [...lesson.querySelectorAll("select, input[type=number]")].map(({ value }) => value),
    text: lesson.querySelector(".results").textContent,
    curves: [...lesson.querySelectorAll("svg.chart path")].map((path) => path.getAttribute("d")),
  }));
}

describeSite("the lessons", (visit) => {
  test("each follows its controls, and its link restores it", async () => {
    const page = await visit("learn", { permissions: ["clipboard-read", "clipboard-write"] });
    for (const title of ["Maximum likelihood", "against Bayes", "Histograms", "two classes"]) {
      await page.getByRole("navigation", { name: "Lessons" }).getByText(title).first().click();
      await page.locator(".prose h2", { hasText: title }).waitFor();
      const first = await shown(page);
      expect(await page.locator("math mfrac").first().isVisible()).toBe(true);
      await page.getByRole("slider").first().press("PageUp");
      const moved = await shown(page);
      expect(moved.curves).not.toEqual(first.curves);
      await page.getByRole("button", { name: "New sample" }).click();
      await page.getByRole("button", { name: "Copy a link" }).click();
      await page.getByRole("button", { name: "Copied" }).waitFor();
      const last = await shown(page);
      expect(last.text).not.toEqual(moved.text);

      const link = await page.evaluate(() => navigator.clipboard.readText());
      await expect.poll(() => page.url(), PATIENTLY).toBe(link);
      await page.reload();
      expect(await shown(page)).toEqual(last);
    }
  });

  test("a damaged link opens a lesson that works, at the width of a phone", async () => {
    const page = await visit("learn/nothing?family=uniform&n=1e99&min=9&max=-4&seed=%", {
      viewport: { width: 360, height: 740 },
    });
    expect((await shown(page)).settings).toEqual(["uniform", "8", "2", "100"]);
    await page.getByRole("button", { name: "Jump to the maximum" }).click();
    expect(await page.locator(".lesson .figures").textContent()).toContain("Your likelihood1as a share");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.getByRole("link", { name: "Set it up" }).first().click();
    await expect.poll(() => page.getByLabel("Family").inputValue(), PATIENTLY).toBe("normal");
  });
});
