import { DensitasError, type Density, type Note, type Rarity, rarity } from "@densitas/core";
import {
  counted,
  defaultDraws,
  grouped,
  listed,
  optionError,
  quoted,
  rowsWhere,
  toSample,
} from "@densitas/core/internal";
import type { Job, ResultField, RowsReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { ignoredColumns } from "../fit/ignored.ts";
import { readModel } from "../saving/read-model.ts";
import { modelSources, readingNotes, readRows } from "../tables/read-rows.ts";
import { besideInput, resultsAt } from "./results.ts";
import { type BatchScorer, batchScorer } from "./spread.ts";

/** How many rows are drawn to simulate the rarity of Parzen windows in several variables. They may outnumber the job's. */
function simulatedRows(model: Density): number {
  return model.dimension > 1 && model.kind.startsWith("parzen") ? defaultDraws(model) : 0;
}

/** The model with those rows drawn and scored already, since `rarity` cannot wait for other threads. */
async function withScoredDraws(model: Density, scorer: BatchScorer, seed?: number): Promise<Density> {
  const count = simulatedRows(model);
  if (count === 0 || !model.draw) return model;
  const drawn = model.draw(count, seed);
  const [levels] = (await scorer(toSample(drawn))).values;
  return { ...model, draw: () => drawn, logDensities: (data) => (data === drawn ? levels : model.logDensities(data)) };
}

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

/** A threshold that no rarity can lie below would find nothing, however odd the rows. */
function checkResolves(rare: Rarity | undefined, threshold: number): void {
  if (rare && threshold > rare.resolution) return;
  const reason = rare ? `its rarity goes no lower than ${rare.resolution.toExponential(0)}` : "it has no rarity";
  const message = `--rarer-than ${threshold} can find no row under this model: ${reason}`;
  throw optionError("rarerThan", message);
}

function field(key: string, name: string, cells: Float64Array | undefined): ResultField[] {
  return cells ? [{ key, columns: [{ name, cells }] }] : [];
}

/** The least and the greatest value that a model of one variable allows. */
function supportEnds({ quantile, discrete }: Density): number[] {
  return quantile && !discrete ? [quantile(0), quantile(1)] : [];
}

/** Gives the log density and the rarity of each row, and for one column of numbers the cdf. */
export async function score(job: Job<"score">, context: JobContext): Promise<Outcome<RowsReport>> {
  const opened = await readModel(job.model, context, "density");
  const { model } = opened;
  const table = await context.openTable(job.data, { ...job.read, allowEmpty: true });
  const plan = { sources: modelSources(table, model.dimension, model.variables), echo: true };
  const scorer = batchScorer(opened, table.size + simulatedRows(model), context.workers);
  const { rare, notes } = prepareRarity(await withScoredDraws(model, scorer, job.seed), job.seed);
  const cdf = model.variables?.[0].categories ? undefined : model.cdf;
  const { rarerThan } = job;
  if (rarerThan !== undefined) checkResolves(rare, rarerThan);
  const n = table.size;
  const ends = supportEnds(model);
  let [kept, onEnds] = [0, 0];
  for await (const { sample, input } of readRows(table, plan)) {
    const [logDensities] = (await scorer(sample)).values;
    for (let row = 0; row < sample.size; row++) {
      if (Math.abs(logDensities[row]) === Infinity && ends.includes(sample.columns[0][row])) onEnds++;
    }
    const rarities = rare?.of(sample, logDensities);
    const shares = cdf && sample.columns[0].map((x) => (Number.isNaN(x) ? x : cdf(x)));
    const lines = rarerThan === undefined ? undefined : Float64Array.from(sample.lines ?? []);
    const all = besideInput(sample.size, input, [
      ...field("logDensity", "log_density", logDensities),
      ...field("rarity", "rarity", rarities),
      ...field("cdf", "cdf", shares),
      ...field("line", "line", lines),
    ]);
    const wanted = rarities && rarerThan ? rowsWhere(sample.size, (row) => rarities[row] < rarerThan) : undefined;
    await context.emit(wanted ? resultsAt(all, wanted) : all);
    kept += wanted?.length ?? 0;
  }
  const ignored = ignoredColumns(model).map((column) => quoted(plan.sources[column].name));
  if (ignored.length > 0) {
    const message = `The model leaves out ${listed(ignored)}, as constant or redundant in training, so no value there makes a row rare.`;
    notes.push({ code: "ignored-column", message });
  }
  if (onEnds > 0) {
    const message = `Found ${counted(onEnds, "row")} right on an end of the model's range, where the density is 0 or infinite. If they were rounded to there, their log density and rarity say nothing.`;
    notes.push({ code: "rows-on-end", message });
  }
  if (rarerThan !== undefined) {
    const message = `Kept ${counted(kept, "row")} of ${grouped(n)}. Of as many ordinary rows, about ${grouped(Math.round(n * rarerThan))} would be that rare.`;
    notes.push({ code: "rare-rows", message });
  }
  return { report: { kind: "rows", n, notes: [...readingNotes(table, plan), ...notes] } };
}
