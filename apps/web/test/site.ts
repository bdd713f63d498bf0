import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { canBrowse, openStage, type Stage } from "./browser.ts";

const SITE = fileURLToPath(new URL("../dist", import.meta.url));

/** How long `expect.poll` waits for the page. It is generous, since only a failing test waits it out. */
export const PATIENTLY = { timeout: 45_000 };

/**
 * A suite of tests of the built site. `visit(hash, options)` opens a page, with Playwright's options for a context.
 * A test fails if its page throws, logs an error or asks for anything outside the site.
 */
export function describeSite(name, define) {
  describe.runIf(canBrowse(name))(name, { timeout: 300_000 }, () => {
    let stage: Stage;
    beforeAll(async () => {
      stage = await openStage(SITE);
    });
    afterAll(() => stage?.close());

    define(async (hash = "", { address = stage.address, ...options } = {}) => {
      const context = await stage.browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
      context.setDefaultTimeout(PATIENTLY.timeout);
      const faults = [];
      context.on("request", (request) => {
        const url = request.url();
        if (!url.startsWith(address) && !/^(blob|data):/.test(url)) faults.push(`asked for ${url}`);
      });
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      onTestFinished(async () => {
        const seen = [...faults];
        await context.close();
        expect(seen).toEqual([]);
      });
      const page = await context.newPage();
      await page.goto(`${address}#${hash}`);
      return page;
    });
  });
}
