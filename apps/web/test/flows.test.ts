import { expect, test } from "vitest";
import { describeSite } from "./site.ts";

describeSite("the app", (visit) => {
  test("opens on a working example", async () => {
    const page = await visit();
    await page.locator('[data-chart="density"] svg.chart').waitFor();
    expect(await page.locator("h2").textContent()).toContain("bill_len");
  });
});
