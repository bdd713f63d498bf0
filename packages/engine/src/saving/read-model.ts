import { DensitasError } from "@densitas/core";
import { inContext } from "@densitas/core/internal";
import type { JobContext } from "../context.ts";
import { type Opened, openModel } from "./model-file.ts";

/** What to do with a model of this type, where a command takes the other. */
const ADVICE = {
  density: "use score, or make a classifier with train",
  classifier: "use predict, or make a density with fit",
};

/** Reads and opens the model file that a job names. Given a type, it refuses the other. */
export async function readModel<Type extends Opened["type"] = Opened["type"]>(
  name: string,
  context: JobContext,
  type?: Type,
): Promise<Extract<Opened, { type: Type }>> {
  const content = await context.readJson(name);
  const opened = inContext(name, () => openModel(content, context.catalog.loaders));
  if (type && opened.type !== type)
    throw new DensitasError("unsupported", `${name} holds a ${opened.type}; ${ADVICE[opened.type]}`);
  return opened as Extract<Opened, { type: Type }>;
}
