import { type FileHandle, open } from "node:fs/promises";
import { type ByteSource, FileFault } from "@densitas/io";
import { keepOpen, onFile, openScratch } from "./system.ts";

async function sourceOver(name: string, handle: FileHandle): Promise<ByteSource> {
  const { size } = await handle.stat();
  const read = async (start: number, end: number, room?: ArrayBuffer): Promise<Uint8Array> => {
    const length = Math.max(0, Math.min(end, size) - start);
    const bytes = Buffer.from(room ?? new ArrayBuffer(length), 0, length);
    for (let at = 0; at < bytes.length; ) {
      const { bytesRead } = await handle.read(bytes, at, bytes.length - at, start + at);
      if (bytesRead === 0) throw new FileFault("cannot-read", name, "it became shorter while it was being read.");
      at += bytesRead;
    }
    return bytes;
  };
  return { name, size, read: (start, end, room) => onFile("read", name, () => read(start, end, room)) };
}

/** A pipe can be read only once, so its bytes are kept on disk. */
async function spooled(name: string, stream: AsyncIterable<Uint8Array>): Promise<ByteSource> {
  const scratch = await openScratch();
  for await (const bytes of stream) await scratch.writeFile(bytes);
  return sourceOver(name, scratch);
}

/** Opens a file, a pipe, or `-` for standard input. */
export function openSource(path: string): Promise<ByteSource> {
  if (path === "-" || path === "/dev/stdin")
    return onFile("read", "standard input", () => spooled("standard input", process.stdin));
  return onFile("read", path, async () => {
    const handle = await open(path, "r");
    return (await handle.stat()).isFile()
      ? sourceOver(path, keepOpen(handle))
      : spooled(path, handle.createReadStream());
  });
}
