import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
/** The project's root; the benchmark runs as bench/dist/main.js. */
export const ROOT = join(dirname(process.argv[1]), "..", "..");
/** The built command. */
export const COMMAND = join(ROOT, "apps", "cli", "dist", "main.js");
let folder;
/** A path in a folder that goes when the benchmark ends. */
export function scratchFile(name) {
    if (!folder) {
        const made = mkdtempSync(join(tmpdir(), "densitas-bench-"));
        process.on("exit", () => rmSync(made, { recursive: true, force: true }));
        folder = made;
    }
    return join(folder, name);
}
