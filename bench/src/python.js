import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, scratchFile } from "./places.ts";
const PACKAGES = ["numpy", "scipy", "scikit-learn", "kdepy", "pandas", "pyarrow"];
/** The interpreter that has the peers, which are installed if they are missing. */
export function pythonPath() {
    if (process.env.DENSITAS_PYTHON)
        return process.env.DENSITAS_PYTHON;
    const home = join(ROOT, ".tools", "peers");
    const [python, stamp] = [join(home, "bin", "python"), join(home, "installed")];
    if (existsSync(stamp))
        return python;
    const run = (program, ...args) => execFileSync(program, args, { stdio: ["ignore", 2, 2] });
    if (spawnSync("micromamba", ["--version"]).status === 0) {
        run("micromamba", "create", "-y", "-p", home, "-c", "conda-forge", "python=3.11", ...PACKAGES);
    }
    else {
        run("python3", "-m", "venv", home);
        run(python, "-m", "pip", "install", ...PACKAGES);
    }
    writeFileSync(stamp, PACKAGES.join(" "));
    return python;
}
function written(name, input) {
    const path = scratchFile(`${name}.bin`);
    const parts = ArrayBuffer.isView(input) ? [input] : input;
    writeFileSync(path, Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength))));
    return {
        path,
        type: input instanceof Int32Array ? "int32" : "float64",
        columns: ArrayBuffer.isView(input) ? undefined : input.length,
    };
}
export function startPython() {
    const child = spawn(pythonPath(), [join(ROOT, "bench", "peer.py")], { stdio: ["pipe", "pipe", "inherit"] });
    const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    return {
        async time(peer, inputs, effort) {
            const arrays = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, written(name, input)]));
            child.stdin.write(`${JSON.stringify({ ...peer, ...effort, arrays })}\n`);
            const { error, milliseconds, answer } = JSON.parse((await replies.next()).value);
            if (error)
                throw new Error(`${peer.name} failed:\n${error}`);
            return { milliseconds, result: answer.map((text) => Number(text.replace("inf", "Infinity"))) };
        },
        close: () => child.stdin.end(),
    };
}
