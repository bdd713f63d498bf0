// How time and memory grow with the rows.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as core from "@densitas/core";
import type { Bench } from "../bench.ts";
import { normalClasses } from "../data.ts";
import { ROOT } from "../places.ts";

type Core = typeof core;
/** Each job is also sent to a fresh process as text, so it may use nothing but its arguments. */
type Job = (api: Core, columns: Float64Array[], labels: Int32Array) => unknown;

/** `sorts` marks the jobs that may cost N log N. */
const JOBS: readonly { name: string; width: number; sorts?: boolean; job: Job }[] = [
  {
    name: "QDA fit and posteriors",
    width: 8,
    job: (api, columns, labels) => api.qda().fit({ columns }, labels).model.posteriors({ columns }),
  },
  {
    name: "Student t and logistic fits",
    width: 1,
    job: (api, [x]) => [api.mle(api.studentT, { fix: { df: 5 } }).fit(x), api.mle(api.logistic).fit(x)],
  },
  {
    name: "Histogram fit and density",
    width: 1,
    job: (api, [x]) => api.histogram({ bins: 100 }).fit(x).model.logDensities(x),
  },
  {
    name: "Mixture of 3, 20 EM steps",
    width: 4,
    job: (api, columns) => api.mixture({ components: 3, restarts: 1, maxIterations: 20 }).fit({ columns }),
  },
  {
    name: "Parzen fit and density",
    width: 1,
    sorts: true,
    job: (api, [x]) => api.parzen({ bandwidth: 0.1 }).fit(x).model.logDensities(x),
  },
  {
    name: "Neighbours fit and density",
    width: 3,
    sorts: true,
    job: (api, columns) => api.nearestNeighbors({ k: 5 }).fit({ columns }).model.logDensities({ columns }),
  },
  {
    name: "Default classifier, weighted",
    width: 8,
    sorts: true,
    job: (api, columns, labels) =>
      api.autoClassifier().fit({ columns }, labels, { weights: columns[0].map((_, row) => 1 + (row % 4)) }),
  },
];
const [FEWER, MORE] = [100_000, 1_000_000];
/** Enough rows that the fixed memory of a process is small beside them. */
const MEMORY_CELLS = 8_000_000;

/** The memory that a job adds at its peak, its results included, over the size of its data. */
function memoryRatio(job: Job, width: number): number {
  const script = `
    import * as api from ${JSON.stringify(pathToFileURL(join(ROOT, "packages/core/dist/index.js")).href)};
    const rows = Math.floor(${MEMORY_CELLS} / ${width});
    const columns = Array.from({ length: ${width} }, (_, seed) => api.logistic({ location: 0, scale: 1 }).draw(rows, seed));
    const labels = new Int32Array(rows).map((_, row) => row % 3);
    const before = process.memoryUsage.rss();
    (${job})(api, columns, labels);
    console.log((1024 * process.resourceUsage().maxRSS - before) / (8 * ${MEMORY_CELLS}));`;
  // A child's peak starts from its parent's, so a small process starts the one that is measured.
  const starter = `require("node:child_process").execFileSync(process.execPath, ["--input-type=module", "-e", process.argv[1]], { stdio: "inherit" })`;
  const { stdout, stderr, status } = spawnSync(process.execPath, ["-e", starter, script], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return Number(stdout);
}

function liveBytes(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function growthOverRepeats(bench: Bench): void {
  const name = "Memory kept after 100 more rounds of every job, 1k rows";
  if (!bench.wants(name)) return;
  const { columns, labels } = normalClasses(1000, 8, 3);
  const repeat = (): number => {
    for (let round = 0; round < 100; round++)
      for (const { job, width } of JOBS) job(core, columns.slice(0, width), labels);
    return liveBytes();
  };
  const before = repeat();
  bench.figure({ name, value: Math.max(0, repeat() - before) / 1e6, unit: "MB", atMost: 1 });
}

export async function suite(bench: Bench): Promise<void> {
  const { columns, labels } = normalClasses(MORE, 8, 3);
  for (const { name, width, sorts, job } of JOBS.filter((each) => bench.wants(each.name))) {
    const [fewer, more] = [FEWER, MORE].map((rows) => {
      const some = columns.slice(0, width).map((column) => column.subarray(0, rows));
      return bench.time(() => job(core, some, labels.subarray(0, rows))).milliseconds;
    });
    bench.figure({ name: `${name}: time at 1M over 100k`, value: more / fewer, unit: "×", atMost: sorts ? 15 : 12 });
    bench.figure({ name: `${name}: added memory over the data`, value: memoryRatio(job, width), unit: "×", atMost: 3 });
  }
  growthOverRepeats(bench);
}
