import { cdfs, quantiles, randomSource } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { sizeName } from "../data.ts";
import { familyCases } from "../family-cases.ts";

const LARGE = 100_000;

/** The cdf and the quantiles of every family, beside scipy.stats. */
export async function suite(bench: Bench): Promise<void> {
  const p = new Float64Array(LARGE).map(randomSource(1));
  for (const { name, member, frozen } of familyCases()) {
    const scipy = { name: "scipy", setup: `frozen = stats.${frozen}` };
    const x = member.draw(LARGE);
    const jobs = [
      { job: "cdf", ours: () => cdfs(member, x), run: "frozen.cdf(x)" },
      { job: "quantiles", ours: () => quantiles(member, p), run: "frozen.ppf(p)" },
    ];
    for (const { job, ours, run } of jobs) {
      await bench.compare({
        name: `${name} ${job}, ${sizeName(LARGE)}`,
        inputs: { x, p },
        ours,
        answer: (values) => values.subarray(0, 2000),
        peers: [{ ...scipy, run, answer: "result[:2000]" }],
        large: true,
      });
    }
    if (!["normal", "gamma", "weibull", "student-t"].includes(name)) continue;
    await bench.compare({
      name: `${name} quantile and cdf, one value`,
      ours: () => [member.quantile(0.99), member.cdf(0.5)],
      answer: (values) => values,
      peers: [{ ...scipy, run: "[frozen.ppf(0.99), frozen.cdf(0.5)]" }],
    });
  }
}
