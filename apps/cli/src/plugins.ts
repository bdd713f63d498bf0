import { stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { type Catalog, withPlugin } from "@densitas/engine";
import type { Fault } from "@densitas/schemas";

async function withPluginFile(path: string, catalog: Catalog): Promise<Catalog> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw new Error("there is no such file");
  const { default: plugin } = await import(pathToFileURL(path).href);
  if (plugin === undefined) throw new Error("it has no default export");
  return withPlugin(plugin, catalog);
}

function pluginFault(path: string, cause: unknown): Fault {
  const [reason] = String(cause instanceof Error ? cause.message : cause).split("\n");
  const parts = { name: "DensitasError", code: "invalid-option", place: { option: "plugin" } } as const;
  return Object.assign(new Error(`plugin ${path}: ${reason}`, { cause }), parts);
}

/** The catalog with what these files add. A file that is named twice counts once. */
export async function withPluginFiles(paths: readonly string[], catalog: Catalog): Promise<Catalog> {
  let larger = catalog;
  for (const path of new Set(paths)) {
    larger = await withPluginFile(path, larger).catch((error) => Promise.reject(pluginFault(path, error)));
  }
  return larger;
}
