import { randomSource } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { sizeName } from "../data.ts";
import { type FamilyCase, familyCases } from "../family-cases.ts";

const LARGE = 100_000;

function logDensities(bench: Bench, { name, member, frozen }: FamilyCase, rows: number): Promise<void> {
  const x = member.draw(rows);
  const run = `frozen.${member.discrete ? "logpmf" : "logpdf"}(x)`;
  return bench.compare({
    name: `${name} log densities, ${sizeName(rows)}`,
    inputs: { x },
    ours: () => member.logDensities(x),
    answer: (logs) => logs.subarray(0, 100),
    peers: [{ name: "scipy", setup: `frozen = stats.${frozen}`, run, answer: "result[:100]" }],
    large: rows >= LARGE,
  });
}

function draws(bench: Bench, { name, member, frozen }: FamilyCase): Promise<void> {
  const middle = member.quantile(0.5);
  return bench.compare({
    name: `${name} draws, ${sizeName(LARGE)}`,
    ours: () => member.draw(LARGE, randomSource(1)),
    answer: (values) => [values.filter((value) => value <= middle).length / LARGE],
    peers: [
      {
        name: "scipy",
        setup: `frozen = stats.${frozen}; random = np.random.default_rng(1)`,
        run: `frozen.rvs(${LARGE}, random_state=random)`,
        answer: `[np.mean(result <= ${middle})]`,
      },
    ],
    tolerance: 0.015,
    large: true,
  });
}

/** Log densities and draws of every family, beside scipy.stats. */
export async function suite(bench: Bench): Promise<void> {
  for (const entry of familyCases()) {
    const sizes = ["normal", "gamma"].includes(entry.name) ? [100, 10_000, LARGE] : [LARGE];
    for (const rows of sizes) await logDensities(bench, entry, rows);
    await draws(bench, entry);
  }
  const name = `A plain pass over memory: filling ${sizeName(LARGE)} new numbers`;
  bench.figure({ name, value: bench.time(() => new Float64Array(LARGE).fill(1)).milliseconds, unit: "ms" });
}
