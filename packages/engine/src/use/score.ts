import { DensitasError, type Density, type Note, type Rarity, rarity } from "@densitas/core";
import { counted, noRowsError } from "@densitas/core/internal";
import type { Job, ResultField, RowsReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { readModel, wrongTypeError } from "../saving/read-model.ts";
import { modelSources, readingNotes, readRows } from "../tables/read-rows.ts";
import { besideInput } from "./results.ts";

/** The model's rarity where it has one, and what the user should know of it. */
function prepareRarity(model: Density, seed?: number): { rare?: Rarity; notes: Note[] } {
  try {
    const rare = rarity(model, { seed });
    if (rare.method !== "simulated") return { rare, notes: [] };
    const draws = counted(Math.round(1 / rare.resolution) - 1, "random draw");
    const message = `Rarity is estimated from ${draws}, so it goes no lower than ${rare.resolution.toExponential(0)}; rows with missing cells get a tenth as many.`;
    return { rare, notes: [{ code: "simulated-rarity", message }] };
  } catch (error) {
    if (!(error instanceof DensitasError && error.code === "unsupported")) throw error;
    return { notes: [{ code: "no-rarity", message: `Only the log density is given: ${error.message}.` }] };
  }
}

function field(key: string, name: string, cells: Float64Array): ResultField {
  return { key, columns: [{ name, cells }] };
}

/** Gives the log density and the rarity of each row, and for one column of numbers the cdf. */
export async function score(job: Job<"score">, context: JobContext): Promise<Outcome<RowsReport>> {
  const opened = await readModel(job.model, context);
  if (opened.type !== "density") throw wrongTypeError(job.model, opened);
  const { model } = opened;
  const table = await context.openTable(job.data, job.read);
  const plan = { sources: modelSources(table, model.dimension, model.variables), echo: true };
  const { rare, notes } = prepareRarity(model, job.seed);
  const cdf = model.variables?.[0].categories ? undefined : model.cdf;
  let n = 0;
  for await (const { sample, input } of readRows(table, plan)) {
    const logDensities = model.logDensities(sample);
    const results = [field("logDensity", "log_density", logDensities)];
    if (rare) results.push(field("rarity", "rarity", rare.of(sample, logDensities)));
    if (cdf)
      results.push(
        field(
          "cdf",
          "cdf",
          sample.columns[0].map((x) => (Number.isNaN(x) ? x : cdf(x))),
        ),
      );
    await context.emit(besideInput(sample.size, input, results));
    n += sample.size;
  }
  if (n === 0) throw noRowsError();
  return { report: { kind: "rows", n, notes: [...readingNotes(table, plan), ...notes] } };
}
