import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bundleSizes } from "../../../tooling/bundle-sizes.ts";
import type { Bench } from "../bench.ts";
import { ROOT, scratchFile } from "../places.ts";

const PACKAGES = { "@densitas/core": "packages/core", "@densitas/engine": "packages/engine", densitas: "apps/cli" };

/** The weight of the library in a user's page. It needs the built packages. */
export async function suite(bench: Bench): Promise<void> {
  const folder = scratchFile("page");
  mkdirSync(join(folder, "node_modules", "@densitas"), { recursive: true });
  for (const [name, place] of Object.entries(PACKAGES))
    symlinkSync(join(ROOT, place), join(folder, "node_modules", name), "junction");
  for (const size of await bundleSizes(folder)) bench.figure({ ...size, unit: "kB gzipped" });
}
