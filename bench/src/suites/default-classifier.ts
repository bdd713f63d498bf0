import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomSource } from "@densitas/core";
import { loadModel } from "@densitas/engine";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";
import { COMMAND, ROOT, scratchFile } from "../places.ts";

const PENGUINS = join(ROOT, "examples", "penguins.csv");
/** The first two have the shapes of the Landsat satellite and the handwritten digits data. */
const SHAPES = [
  { rows: 6435, width: 36, classes: 6, atMost: 10 },
  { rows: 1797, width: 64, classes: 10, atMost: 10 },
  { rows: 1_000_000, width: 16, classes: 5, atMost: 30 },
];
/** Each class is made of this many normal clusters, so that the costly members are kept. */
const CLUSTERS = 4;
const RECORDS = 1000;

function train(...args: string[]): void {
  execFileSync(process.execPath, [COMMAND, "train", ...args], { stdio: "pipe" });
}

function timeTraining(bench: Bench, name: string, atMost: number, ...args: string[]): void {
  const { milliseconds } = bench.time(() => train(...args, "--out", scratchFile("default.json")));
  bench.figure({ name, value: milliseconds / 1000, unit: "s", atMost });
}

function writeClusters(path: string, { rows, width, classes }: (typeof SHAPES)[number]): void {
  const { columns, labels } = normalClasses(rows, width, classes * CLUSTERS);
  writeFileSync(path, `${columns.map((_, index) => `x${index}`)},y\n`);
  for (let start = 0; start < rows; start += 10_000) {
    const line = (label: number, at: number): string =>
      `${columns.map((cells) => cells[start + at].toFixed(4))},class${label % classes}\n`;
    appendFileSync(path, Array.from(labels.subarray(start, start + 10_000), line).join(""));
  }
}

function penguinsModel(bench: Bench): void {
  const [size, record] = ["Default model of penguins, size", "Default model of penguins, one record"];
  if (!bench.wants(size) && !bench.wants(record)) return;
  train(PENGUINS, "--label", "species", "--out", scratchFile("penguins.json"));
  const text = readFileSync(scratchFile("penguins.json"), "utf8");
  bench.figure({ name: size, value: text.length / 1000, unit: "kB", atMost: 100 });
  const model = loadModel(JSON.parse(text));
  if (!("predict" in model)) throw new Error("train did not save a classifier");
  const random = randomSource();
  const birds = Array.from({ length: RECORDS }, () => ({
    island: "Dream",
    bill_len: 35 + 20 * random(),
    bill_dep: 15 + 5 * random(),
    flipper_len: 180 + 40 * random(),
    body_mass: 3000 + 2500 * random(),
    sex: "female",
    year: 2008,
  }));
  const { milliseconds } = bench.time(() => birds.map((bird) => model.predict([bird])));
  bench.figure({ name: record, value: (1000 * milliseconds) / RECORDS, unit: "µs", atMost: 50 });
}

/** The whole default `train` command, cross-validation included, and the model that it saves. */
export async function suite(bench: Bench): Promise<void> {
  const name = "Default train, penguins";
  if (bench.wants(name)) timeTraining(bench, name, 1, PENGUINS, "--label", "species");
  penguinsModel(bench);
  for (const shape of SHAPES) {
    const title = `Default train, ${sizeName(shape.rows, shape.width)}, ${shape.classes} classes`;
    if (!bench.wants(title)) continue;
    const path = scratchFile("clusters.csv");
    writeClusters(path, shape);
    timeTraining(bench, title, shape.atMost, path, "--label", "y");
    rmSync(path);
  }
}
