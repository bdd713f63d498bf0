import { spawnSync } from "node:child_process";
import { appendFileSync, closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";
import { COMMAND, scratchFile } from "../places.ts";
import { pythonPath } from "../python.ts";

const WIDTH = 8;
/** Rows whose posteriors are compared. */
const CHECKED = 50;
const PEER = "pandas, pyarrow and scikit-learn";

const PEER_START = `
import pickle, sys, pandas
table = pandas.read_csv(sys.argv[1], engine="pyarrow")
X = table.drop(columns="y").to_numpy()
`;
const PEER_TRAIN = `${PEER_START}
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
model = QuadraticDiscriminantAnalysis(solver="eigen", tol=0).fit(X, table["y"].to_numpy())
pickle.dump(model, open(sys.argv[2], "wb"))
print(model.predict_proba(X[:${CHECKED}])[:, -1].tolist())
`;
// pyarrow writes CSV several times faster than pandas does.
const PEER_PREDICT = `${PEER_START}
import pyarrow, pyarrow.csv
model = pickle.load(open(sys.argv[2], "rb"))
posteriors = model.predict_proba(X)
table["predicted"] = pandas.Categorical.from_codes(posteriors.argmax(axis=1), model.classes_)
for index, name in enumerate(model.classes_): table["p_" + name] = posteriors[:, index]
pyarrow.csv.write_csv(pyarrow.Table.from_pandas(table), sys.argv[3])
print(posteriors[:${CHECKED}, -1].tolist())
`;
// On Linux a child's maxRSS starts from its parent's, so the kernel's own figure is preferred.
const PEAK_PROBE = `
if (require("node:worker_threads").isMainThread) process.on("exit", () => {
  const fs = require("node:fs");
  const status = process.platform === "linux" ? fs.readFileSync("/proc/self/status", "utf8") : "";
  fs.writeSync(2, "\\n" + (/VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS));
});
`;

function run(program: string, args: readonly string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed:\n${stderr}`);
  return { stdout, stderr };
}

/** Runs the command, and gives its peak memory in MB. */
function densitas(...args: string[]): number {
  const { stderr } = run(process.execPath, ["--require", scratchFile("peak.cjs"), COMMAND, ...args]);
  return Number(stderr.split("\n").at(-1)) / 1024;
}

/** A table with every digit of its doubles. Beyond a million rows, the same million repeats. */
function writeTable(path: string, rows: number): void {
  const { columns, labels } = normalClasses(Math.min(rows, 1_000_000), WIDTH, 3);
  const line = (label: number, row: number): string => `${columns.map((cells) => cells[row])},class${label}\n`;
  const body = Buffer.from(Array.from(labels, line).join(""));
  writeFileSync(path, `${columns.map((_, index) => `x${index}`)},y\n`);
  for (let done = 0; done < rows; done += labels.length) appendFileSync(path, body);
}

/** The header and the first rows of a file. */
function firstLines(path: string): string[] {
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(65_536)];
  const text = bytes.toString("utf8", 0, readSync(file, bytes));
  closeSync(file);
  return text.split("\n", CHECKED + 1);
}

async function trainAndPredict(bench: Bench, rows: number): Promise<void> {
  const [train, predict] = ["train --model qda", "predict to CSV"].map((job) => `${job}, ${sizeName(rows, WIDTH)}`);
  if (!bench.wants(train) && !bench.wants(predict)) return;
  const [data, head, out, model, pickle] = ["data.csv", "head.csv", "out.csv", "qda.json", "qda.pickle"].map(
    scratchFile,
  );
  writeTable(data, rows);
  writeFileSync(head, firstLines(data).join("\n"));
  const python = pythonPath();
  const peer = (script: string): number[] => JSON.parse(run(python, ["-c", script, data, pickle, out]).stdout);
  const ourTrain = (): number => densitas("train", data, "--label", "y", "--model", "qda", "--out", model);
  const compare = (name: string, ours: () => number, script: string, prepare?: () => void): Promise<void> =>
    bench.compare({
      name,
      ours,
      answer(peak) {
        if (rows >= 1_000_000) bench.figure({ name: `${name}: peak memory`, value: peak, unit: "MB", atMost: 300 });
        prepare?.();
        const [header, ...lines] = firstLines(out).map((line) => line.split(","));
        return lines.map((cells) => Number(cells[header.indexOf("p_class2")]));
      },
      peers: [{ name: PEER, run: () => peer(script) }],
      // The peer's covariances may divide by N - 1.
      tolerance: 30 / rows,
      target: rows < 10_000 ? 5 : 2,
    });
  await compare(train, ourTrain, PEER_TRAIN, () => densitas("predict", model, head, "--out", out));
  if (!bench.wants(train)) {
    ourTrain();
    peer(PEER_TRAIN);
  }
  await compare(predict, () => densitas("predict", model, data, "--out", out), PEER_PREDICT);
  for (const path of [data, out]) rmSync(path);
}

/** The command as a whole process, from a CSV file to its result. */
export async function suite(bench: Bench): Promise<void> {
  writeFileSync(scratchFile("peak.cjs"), PEAK_PROBE);
  if (bench.wants("--help")) {
    const { milliseconds } = bench.time(() => run(process.execPath, [COMMAND, "--help"]));
    bench.figure({ name: "--help", value: milliseconds, unit: "ms", atMost: 100 });
  }
  for (const rows of bench.quick ? [300, 100_000] : [300, 1_000_000, 10_000_000]) await trainAndPredict(bench, rows);
  for (const { name, ours } of bench.rows.filter((row) => row.name.includes("10M"))) {
    const tenth = bench.rows.find((row) => row.name === name.replace("10M", "1M"));
    if (tenth) bench.figure({ name: `${name}: time against 1M`, value: ours / tenth.ours, unit: "×", atMost: 11 });
  }
}
