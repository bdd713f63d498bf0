// The built site in a real Chromium, for the tests and the benchmark.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import sirv from "sirv";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
/** Not the root, since the site must work under any path. */
const FOLDER = "/some/folder/";

/** The program that DENSITAS_CHROMIUM names, or else the first on PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.DENSITAS_CHROMIUM || candidates.find((path) => existsSync(path));
}

/** Whether this browser test can run; if not, says that it is skipped. With DENSITAS_NEEDS_CHROMIUM none is skipped. */
export function canBrowse(subject: string): boolean {
  if (findChromium() || process.env.DENSITAS_NEEDS_CHROMIUM) return true;
  process.stderr.write(
    `SKIPPED: the browser tests of ${subject}; put Chromium on PATH, or name it in DENSITAS_CHROMIUM\n`,
  );
  return false;
}

/** A site on loopback, and a browser to visit it. */
export interface Stage {
  readonly browser: Browser;
  readonly address: string;
  /** The paths that were served, inside the site. */
  readonly served: string[];
  close(): Promise<void>;
}

/** Serves this folder and starts Chromium. */
export async function openStage(site: string): Promise<Stage> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("no Chromium was found: put one on PATH, or name it in DENSITAS_CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: QUIET });
  const [serve, served] = [sirv(site, { dev: true }), [] as string[]];
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(FOLDER)) return void response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length - 1);
    served.push(request.url.slice(1) || "index.html");
    serve(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    browser,
    served,
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
