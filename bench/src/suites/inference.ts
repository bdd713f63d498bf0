import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import {
  DensitasError,
  type Family,
  families,
  gamma,
  goodnessOfFit,
  mle,
  normal,
  randomSource,
  studentT,
  uncertainty,
  weibull,
} from "@densitas/core";
import type { Bench } from "../bench.ts";
import { sizeName } from "../data.ts";
import { COMMAND, scratchFile } from "../places.ts";

const STANDARD = { location: 0, scale: 1 };
/** The parameters to draw from. A continuous family that is missing here stops the suite. */
const TRUTHS: Readonly<Record<string, Record<string, number>>> = {
  normal: { mean: 10, sd: 2 },
  uniform: { min: 2, max: 7 },
  lognormal: { meanlog: 1, sdlog: 0.8 },
  exponential: { rate: 0.5 },
  gamma: { shape: 2, rate: 0.5 },
  weibull: { shape: 1.5, scale: 100 },
  pareto: { scale: 1, shape: 2.5 },
  beta: { alpha: 2, beta: 5 },
  "student-t": { df: 3, ...STANDARD },
  laplace: STANDARD,
  logistic: STANDARD,
  cauchy: STANDARD,
  gumbel: STANDARD,
};
const QUANTILES = [0.1, 0.95];

/** Whether each interval holds the truth; nothing where the sample has no estimate. */
function hitsOf(family: Family, truth: Record<string, number>, values: Float64Array): [string, boolean][] {
  const holds = ([low, high]: readonly number[], value: number): boolean => low <= value && value <= high;
  try {
    const sure = uncertainty(family, values);
    return [
      ...Object.entries(sure.intervals()).map(([name, ends = []]): [string, boolean] => [
        name,
        holds(ends, truth[name]),
      ]),
      ...QUANTILES.map((p): [string, boolean] => [
        `quantile ${p}`,
        holds(sure.quantileInterval(p), family(truth).quantile(p)),
      ]),
    ];
  } catch (error) {
    if (error instanceof DensitasError && error.code === "no-estimate") return [];
    throw error;
  }
}

function coverage(bench: Bench, family: Family): void {
  const title = `Coverage of 95% intervals at N = 30, ${family.definition.name}`;
  if (!bench.wants(title)) return;
  console.error(title);
  const [truth, random] = [TRUTHS[family.definition.name], randomSource(1)];
  const hits = Array.from({ length: bench.quick ? 20 : 1000 }, () =>
    hitsOf(family, truth, family(truth).draw(30, random)),
  ).flat();
  for (const name of new Set(hits.map(([key]) => key))) {
    const own = hits.filter(([key]) => key === name);
    const value = (100 * own.filter(([, hit]) => hit).length) / own.length;
    bench.figure({ name: `${title}: ${name}`, value, unit: "%", ...(!bench.quick && { atLeast: 92, atMost: 98 }) });
  }
}

function falseAlarms(bench: Bench, rows: number, step: number): void {
  const name = `Normal samples with Anderson-Darling p < 0.05, N = ${sizeName(rows)}${step ? `, rounded to ${step} sd` : ""}`;
  if (!bench.wants(name)) return;
  const [random, samples] = [randomSource(1), bench.quick ? 10 : 400];
  const alarms = Array.from({ length: samples }, (_, seed) => {
    const values = normal({ mean: 0, sd: 1 }).draw(rows, random);
    return (
      goodnessOfFit(mle(normal), step ? values.map((x) => Math.round(x / step)) : values, { seed })?.ad?.pValue ?? 1
    );
  }).filter((p) => p < 0.05);
  bench.figure({
    name,
    value: (100 * alarms.length) / samples,
    unit: "%",
    ...(!bench.quick && { atLeast: 2, atMost: 8 }),
  });
}

const SHAPES: Readonly<Record<string, (rows: number) => string[]>> = {
  gamma: (rows) => Array.from(gamma({ shape: 2.5, rate: 0.3 }).draw(rows), (x) => x.toPrecision(9)),
  "Student t": (rows) => Array.from(studentT({ df: 4, location: 100, scale: 1 }).draw(rows), (x) => x.toPrecision(9)),
  "two modes": (rows) =>
    Array.from(normal({ mean: 10, sd: 1 }).draw(rows), (x, row) => (row % 3 ? x + 5 : x).toPrecision(9)),
  censored: (rows) =>
    Array.from(weibull({ shape: 1.5, scale: 10 }).draw(rows), (x) => `${Math.min(x, 12).toPrecision(9)},${x > 12}`),
};

function defaultFit(bench: Bench, shape: string, rows: number, atMost: number): void {
  const name = `The whole default fit command, ${sizeName(rows)} values, ${shape}`;
  if (!bench.wants(name)) return;
  console.error(name);
  const [file, censored] = [scratchFile("fit.csv"), shape === "censored"];
  writeFileSync(file, `${censored ? "x,open" : "x"}\n${SHAPES[shape](rows).join("\n")}\n`);
  const command = [COMMAND, "fit", file, "--quantile", "0.99", ...(censored ? ["--censored", "open"] : [])];
  const { milliseconds } = bench.time(() => execFileSync(process.execPath, command));
  bench.figure({ name, value: milliseconds / 1000, unit: "s", atMost });
}

export async function suite(bench: Bench): Promise<void> {
  for (const shape of Object.keys(SHAPES)) {
    defaultFit(bench, shape, 1000, 1);
    defaultFit(bench, shape, 1_000_000, 5);
  }
  for (const family of families) if (!family.discrete) coverage(bench, family);
  falseAlarms(bench, 30, 0);
  falseAlarms(bench, 3000, 0);
  falseAlarms(bench, 3000, 1);
}
