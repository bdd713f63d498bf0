import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import open from "open";
import sirv from "sirv";

const LOOPBACK = "127.0.0.1";

/** Serves the web app to this machine alone, until the process is stopped. Port 0 is any free one. */
export async function serveWeb(options: { port: number; open: boolean }): Promise<void> {
  // The build copies the site beside this code. Only the files that are there now are ever served.
  const server = createServer(sirv(fileURLToPath(new URL("web", import.meta.url)), { etag: true }));
  try {
    await once(server.listen(options.port, LOOPBACK), "listening");
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === "EADDRINUSE" ? "it is in use" : (error as Error).message;
    console.error(`densitas: cannot serve on port ${options.port}: ${cause}; choose another with --port`);
    process.exitCode = 1;
    return;
  }
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`densitas is at ${address} (Ctrl+C stops it)`);
  // Without a browser, the printed address still serves.
  if (options.open) (await open(address).catch(() => undefined))?.on("error", () => {});
}
