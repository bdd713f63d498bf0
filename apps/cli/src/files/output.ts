import { randomUUID } from "node:crypto";
import { constants, rmSync } from "node:fs";
import { access, open, readlink, realpath, rename, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { onExit } from "signal-exit";
import { codeOf, onFile } from "./system.ts";

/** A long file goes to disk this much at a time while the work goes on, so that little is left to wait for at the end. */
const FLUSHED_BYTES = 2 ** 24;

/** Somewhere to write. Each write resolves when there is room for the next. */
export interface Output {
  readonly terminal: boolean;
  write(data: string | Uint8Array): Promise<void>;
  /** Makes what was written final. */
  finish(): Promise<void>;
  /** Takes back what can be taken back. */
  abort(): Promise<void>;
}

function standardOutput(): Output {
  // The write's own callback gets the error too.
  process.stdout.on("error", () => {});
  const write = (data: string | Uint8Array): Promise<void> =>
    new Promise((done, fail) => {
      process.stdout.write(data, (error) => {
        // The reader, such as `head`, has all that it wants.
        if (error && codeOf(error) === "EPIPE") process.exit(0);
        return error ? fail(error) : done();
      });
    });
  return {
    terminal: process.stdout.isTTY === true,
    write: (data) => onFile("write", "standard output", () => write(data)),
    finish: async () => {},
    abort: async () => {},
  };
}

/** Where a path's links lead, though nothing may be there yet. */
async function linkTarget(path: string): Promise<string> {
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? path : linkTarget(resolve(await realpath(dirname(path)), link));
}

/** Writes beside the file and renames at the end, so that the file is either as it was or complete. */
async function fileOutput(path: string): Promise<Output> {
  const existing = await stat(path).catch((error) => (codeOf(error) === "ENOENT" ? undefined : Promise.reject(error)));
  if (existing && !existing.isFile()) {
    const device = await open(path, "w");
    const close = (): Promise<void> => device.close();
    return {
      terminal: false,
      write: (data) => onFile("write", path, () => device.writeFile(data)),
      finish: close,
      abort: close,
    };
  }
  if (existing) await access(path, constants.W_OK);
  const target = await linkTarget(path);
  const draft = join(dirname(target), `.densitas-${randomUUID()}.tmp`);
  const remove = (): void => rmSync(draft, { force: true });
  const forget = onExit(remove);
  const handle = await open(draft, "wx", existing ? 0o600 : 0o666);
  let [unflushed, flushed] = [0, Promise.resolve()];
  const write = async (data: string | Uint8Array): Promise<void> => {
    await handle.writeFile(data);
    unflushed += data.length;
    if (unflushed < FLUSHED_BYTES) return;
    unflushed = 0;
    flushed = flushed.then(() => handle.datasync());
    flushed.catch(() => {}); // It is awaited at the end.
  };
  const finish = async (): Promise<void> => {
    await flushed;
    if (existing) {
      // Only root may give a file away; anyone else keeps it.
      await handle.chown(existing.uid, existing.gid).catch(() => {});
      await handle.chmod(existing.mode);
    }
    await handle.sync();
    await handle.close();
    await rename(draft, target);
    forget();
  };
  return {
    terminal: false,
    write: (data) => onFile("write", path, () => write(data)),
    finish: () => onFile("write", path, finish),
    async abort() {
      await handle.close();
      remove();
      forget();
    },
  };
}

/** Opens a file for atomic writing, or standard output if the path is absent or `-`. */
export async function openOutput(path: string | undefined): Promise<Output> {
  if (path === undefined || ["-", "/dev/stdout", "/dev/fd/1"].includes(path)) return standardOutput();
  return onFile("write", path, () => fileOutput(path));
}

/** Writes a whole file. An existing one survives a failure or an interrupt, and keeps its mode and its links. */
export async function writeFileSafely(path: string, content: string | Uint8Array): Promise<void> {
  const output = await openOutput(path);
  try {
    await output.write(content);
    await output.finish();
  } catch (error) {
    await output.abort();
    throw error;
  }
}
