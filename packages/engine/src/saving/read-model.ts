import { DensitasError } from "@densitas/core";
import { inContext } from "@densitas/core/internal";
import type { JobContext } from "../context.ts";
import { type Opened, openModel } from "./model-file.ts";

/** Reads and opens the model file that a job names. */
export async function readModel(name: string, context: JobContext): Promise<Opened> {
  const content = await context.readJson(name);
  return inContext(name, () => openModel(content, context.catalog.loaders));
}

/** The error for a model of the other type than a command takes. */
export function wrongTypeError(name: string, { type }: Opened): DensitasError {
  const advice =
    type === "density" ? "use score, or make a classifier with train" : "use predict, or make a density with fit";
  return new DensitasError("unsupported", `${name} holds a ${type}; ${advice}`);
}
