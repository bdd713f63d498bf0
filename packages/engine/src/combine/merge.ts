import { DensitasError } from "@densitas/core";
import { sortedJson } from "@densitas/core/internal";
import type { FitReport, Job, TrainReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { joinShards, readShard, refit, type Shard } from "./shard.ts";

/** What two shards must agree on, as text. */
function traits(shard: Shard): Record<string, string> {
  const { seed: _, method = "mle", ...settings } = shard.settings;
  const columns = shard.variables.map(
    ({ name, categories }) => `${name.toLowerCase()}${categories ? " (categories)" : ""}`,
  );
  const deciding = shard.type === "classifier" ? { "class priors": shard.classPriors, ...shard.rule } : {};
  const all = { type: shard.type, ...settings, method, columns, ...deciding };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, sortedJson(value)]));
}

function checkMatch(a: Shard, b: Shard): void {
  const [first, second] = [traits(a), traits(b)];
  const odd = Object.keys({ ...first, ...second }).find((name) => first[name] !== second[name]);
  if (odd === undefined) return;
  const message = `the models differ in ${odd}: ${a.name} has ${first[odd] ?? "none"}, and ${b.name} has ${second[odd] ?? "none"}`;
  throw new DensitasError("not-mergeable", message);
}

/** Joins models that were fitted on shards of the rows. */
export async function merge(job: Job<"merge">, context: JobContext): Promise<Outcome<FitReport | TrainReport>> {
  let joined = await readShard(job.models[0], context);
  for (const name of job.models.slice(1)) {
    const shard = await readShard(name, context);
    checkMatch(joined, shard);
    joined = joinShards(joined, shard);
  }
  return refit(joined, job, [], context);
}
