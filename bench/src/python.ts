import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, scratchFile } from "./places.ts";
import type { Effort, Timing } from "./timing.ts";

/** A vector, or a table as its columns. */
export type Input = Float64Array | Int32Array | readonly Float64Array[];

/** A peer in Python. Its code sees `np`, `stats` and the inputs by name. */
export interface PythonPeer {
  readonly name: string;
  /** Statements, not timed. */
  readonly setup?: string;
  /** The expression that is timed. */
  readonly run: string;
  /** An expression of `result` that gives the numbers to compare; by default the result itself. */
  readonly answer?: string;
}

const PACKAGES = ["numpy", "scipy", "scikit-learn", "kdepy", "pandas", "pyarrow"];

/** The interpreter that has the peers, which are installed if they are missing. */
export function pythonPath(): string {
  if (process.env.DENSITAS_PYTHON) return process.env.DENSITAS_PYTHON;
  const home = join(ROOT, ".tools", "peers");
  const [python, stamp] = [join(home, "bin", "python"), join(home, "installed")];
  if (existsSync(stamp)) return python;
  const run = (program: string, ...args: string[]): unknown => execFileSync(program, args, { stdio: ["ignore", 2, 2] });
  if (spawnSync("micromamba", ["--version"]).status === 0) {
    run("micromamba", "create", "-y", "-p", home, "-c", "conda-forge", "python=3.11", ...PACKAGES);
  } else {
    run("python3", "-m", "venv", home);
    run(python, "-m", "pip", "install", ...PACKAGES);
  }
  writeFileSync(stamp, PACKAGES.join(" "));
  return python;
}

function written(name: string, input: Input): object {
  const path = scratchFile(`${name}.bin`);
  const parts = ArrayBuffer.isView(input) ? [input] : input;
  writeFileSync(
    path,
    Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength))),
  );
  return {
    path,
    type: input instanceof Int32Array ? "int32" : "float64",
    columns: ArrayBuffer.isView(input) ? undefined : input.length,
  };
}

/** One Python process, which times peers one after another. */
export interface Python {
  time(peer: PythonPeer, inputs: Readonly<Record<string, Input>>, effort: Effort): Promise<Timing<number[]>>;
  close(): void;
}

export function startPython(): Python {
  const child = spawn(pythonPath(), [join(ROOT, "bench", "peer.py")], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async time(peer, inputs, effort) {
      const arrays = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, written(name, input)]));
      child.stdin.write(`${JSON.stringify({ ...peer, ...effort, arrays })}\n`);
      const { error, milliseconds, answer } = JSON.parse((await replies.next()).value);
      if (error) throw new Error(`${peer.name} failed:\n${error}`);
      return { milliseconds, result: answer.map((text: string) => Number(text.replace("inf", "Infinity"))) };
    },
    close: () => child.stdin.end(),
  };
}
