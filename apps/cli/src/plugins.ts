import { stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { type Catalog, withPlugin } from "@densitas/engine";
import { wrongCall } from "./failure.ts";

async function withPluginFile(path: string, catalog: Catalog): Promise<Catalog> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw new Error("there is no such file");
  const { default: plugin } = await import(pathToFileURL(path).href);
  if (plugin === undefined) throw new Error("it has no default export");
  return withPlugin(plugin, catalog);
}

/** The catalog with what these files add. A file that is named twice counts once. */
export async function withPluginFiles(paths: readonly string[], catalog: Catalog): Promise<Catalog> {
  let larger = catalog;
  for (const path of new Set(paths)) {
    larger = await withPluginFile(path, larger).catch((cause) => {
      const [reason] = String(cause instanceof Error ? cause.message : cause).split("\n");
      throw wrongCall(`plugin ${path}: ${reason}`, { cause });
    });
  }
  return larger;
}
