import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FileFault } from "@densitas/io";

const REASONS: Record<string, string> = {
  EACCES: "permission denied",
  EISDIR: "it is a folder, not a file",
  ELOOP: "its links lead in a circle",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of its path is not a folder",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
};

/** The system's code for an error, such as ENOENT. */
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Does some work on a file, and turns what the system refuses into a fault that names the file. */
export async function onFile<Result>(
  verb: "read" | "write",
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const code = codeOf(error);
    if (!code || !/^E[A-Z]+$/.test(code)) throw error;
    const absent = verb === "read" ? "there is no such file" : "its folder does not exist";
    const reason = code === "ENOENT" ? absent : (REASONS[code] ?? (error as Error).message);
    throw new FileFault(`cannot-${verb}`, name, `cannot ${verb} it: ${reason}.`);
  }
}

const held: FileHandle[] = [];

/** Keeps a file open until the process ends. Node warns if it collects an open handle. */
export function keepOpen(handle: FileHandle): FileHandle {
  held.push(handle);
  return handle;
}

/** A private file that has no name, so that it goes with the process however that ends. */
export async function openScratch(): Promise<FileHandle> {
  const path = join(tmpdir(), `densitas-${randomUUID()}`);
  return onFile("write", path, async () => {
    const handle = await open(path, "wx+", 0o600);
    await unlink(path);
    return keepOpen(handle);
  });
}
