import { DensitasError } from "@densitas/core";
import { sortedJson, sum } from "@densitas/core/internal";
import type { FitReport, Job, TrainReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { twinNotes } from "../tables/categories.ts";
import { priorsFor } from "../train/decision.ts";
import { joinShards, readShard, refit, type Shard } from "./shard.ts";

/** The priors and the rule by name, so that the order and the scale in which they were given do not count. */
function decidingTraits({ classes, classPriors, rule = {} }: Shard & { type: "classifier" }): object {
  const byClass = <Value>(values: readonly Value[]): object =>
    Object.fromEntries(classes.map((label, at) => [label, values[at]]));
  const given = Array.isArray(classPriors) ? priorsFor(classes, classPriors) : undefined;
  const shares = given?.map((prior) => Number((prior / sum(given)).toPrecision(12)));
  const { costs } = rule;
  const rows = costs?.table.map((row) => Object.fromEntries(costs.decisions.map((name, at) => [name, row[at]])));
  return { "class priors": shares ? byClass(shares) : classPriors, ...rule, costs: rows && byClass(rows) };
}

/** What two shards must agree on, as text. */
function traits(shard: Shard): Record<string, string> {
  const { seed: _, method = "mle", ...settings } = shard.settings;
  const columns = shard.variables.map(
    ({ name, categories }) => `${name.toLowerCase()}${categories ? " (categories)" : ""}`,
  );
  const deciding = shard.type === "classifier" ? decidingTraits(shard) : {};
  const all = { type: shard.type, ...settings, method, columns, ...deciding };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, sortedJson(value)]));
}

function checkMatch(a: Shard, b: Shard): void {
  const [first, second] = [traits(a), traits(b)];
  const odd = Object.keys({ ...first, ...second }).find((name) => first[name] !== second[name]);
  if (odd === undefined) return;
  const message = `the models differ in ${odd}: ${a.name} has ${first[odd] ?? "none"}, and ${b.name} has ${second[odd] ?? "none"}`;
  const advice = odd === "columns" ? "; --column or --features gives both the same ones, in one order" : "";
  throw new DensitasError("not-mergeable", message + advice);
}

/** Joins models that were fitted on shards of the rows. */
export async function merge(job: Job<"merge">, context: JobContext): Promise<Outcome<FitReport | TrainReport>> {
  let joined = await readShard(job.models[0], context);
  for (const name of job.models.slice(1)) {
    const shard = await readShard(name, context);
    checkMatch(joined, shard);
    joined = joinShards(joined, shard);
  }
  const labels =
    joined.type === "classifier"
      ? [{ name: joined.label, categories: joined.summaries.map(({ label }) => String(label)) }]
      : [];
  const notes = [...labels, ...joined.variables].flatMap(({ name, categories = [] }) => twinNotes(name, categories));
  return refit(joined, job, notes, context);
}
