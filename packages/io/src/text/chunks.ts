import type { Note } from "@densitas/schemas";
import { isAscii, joinBytes } from "../bytes.ts";
import { damaged, FileFault, quoted } from "../fault.ts";
import { megabyte, unpackedLimit } from "../limits.ts";
import type { ByteSource } from "../source.ts";

/** Some bytes, good until the next chunk is asked for, and the share of the source that has been read with them. */
interface Chunk {
  readonly bytes: Uint8Array;
  readonly share: number;
}

/** A file's text as UTF-8, unpacked and without a byte-order mark. */
export interface Text {
  readonly file: string;
  chunks(): AsyncGenerator<Chunk>;
  notes(): Note[];
}

async function* stored(source: ByteSource, size: number): AsyncGenerator<Chunk> {
  // Two buffers take turns: the next read fills one while the other is worked on.
  const rooms = [0, 1].map(() => new ArrayBuffer(Math.min(size, source.size)));
  const read = (index: number): Promise<Uint8Array> => source.read(index * size, (index + 1) * size, rooms[index % 2]);
  const count = Math.ceil(source.size / size);
  let next = read(0);
  for (let index = 1; index <= count; index++) {
    const bytes = await next;
    if (index < count) next = read(index);
    next.catch(() => {}); // It is awaited in its turn.
    yield { bytes, share: Math.min(1, (index * size) / source.size) };
  }
}

/** Unpacked chunks have a fixed size, so that nothing depends on how the platform's stream cuts them. */
async function* unpacked(source: ByteSource): AsyncGenerator<Chunk> {
  const limit = unpackedLimit(source.size);
  const packed = stored(source, 65_536);
  let share = 0;
  const stream = new ReadableStream({
    async pull(controller) {
      const { done, value } = await packed.next();
      if (done) return controller.close();
      share = Math.min(value.share, 0.999);
      controller.enqueue(new Uint8Array(value.bytes));
    },
  });
  const reader = stream.pipeThrough<Uint8Array>(new DecompressionStream("gzip")).getReader();
  const parts: Uint8Array[] = [];
  let [total, given] = [0, 0];
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      parts.push(next.value);
      total += next.value.length;
      if (total > limit) {
        const problem = `it unpacks to more than ${Math.round(limit / megabyte)} MB, the limit for its size. Unpack it first.`;
        throw new FileFault("too-large", source.name, problem);
      }
      for (; total - given > megabyte; given += megabyte) {
        const bytes = joinBytes(parts.splice(0));
        parts.push(bytes.subarray(megabyte));
        yield { bytes: bytes.subarray(0, megabyte), share };
      }
    }
  } catch (error) {
    throw damaged(source.name, "gzip", error);
  } finally {
    reader.cancel().catch(() => {});
  }
  yield { bytes: joinBytes(parts), share: 1 };
}

/** The encoding that chardet names for the text around the first byte that is not ASCII. */
async function encodingOf(bytes: Uint8Array): Promise<string> {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 200);
  const matches = (await import("chardet")).analyse(bytes.subarray(start, start + 16_384));
  // chardet gives valid UTF-8 at least 80, which English words can outvote, and 10 to a match without evidence.
  const best =
    matches.find(({ name, confidence }) => name === "UTF-8" && confidence >= 80) ??
    matches.find(({ confidence }) => confidence > 10);
  return best?.name ?? "windows-1252";
}

function decoderFor(file: string, encoding: string, given: boolean): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const problem = `the encoding ${quoted(encoding)} is not supported. Pass --encoding with one such as utf-8, utf-16le, windows-1252 or gbk.`;
    throw new FileFault(given ? "invalid-option" : "bad-encoding", file, problem, { option: "encoding" });
  }
}

/** The text of a source, which may be packed with gzip. */
export async function openText(source: ByteSource, given: string | undefined): Promise<Text> {
  const file = source.name;
  const [first, second] = await source.read(0, 2);
  const packed = first === 0x1f && second === 0x8b;
  let encoding = given === undefined ? undefined : decoderFor(file, given, true).encoding;
  let onlyAscii = false;
  async function* chunks(): AsyncGenerator<Chunk> {
    let decoder = given === undefined ? undefined : decoderFor(file, given, true);
    for await (const chunk of packed ? unpacked(source) : stored(source, megabyte)) {
      if (!decoder && (onlyAscii || isAscii(chunk.bytes))) {
        yield chunk;
        continue;
      }
      decoder ??= decoderFor(file, encoding ?? (await encodingOf(chunk.bytes)), false);
      encoding = decoder.encoding;
      let text: string;
      try {
        text = decoder.decode(chunk.bytes, { stream: true }) + (chunk.share === 1 ? decoder.decode() : "");
      } catch {
        const problem = `it is not valid ${encoding} text. Name its encoding with --encoding, or save it as UTF-8.`;
        throw new FileFault("bad-encoding", file, problem, { option: "encoding" });
      }
      yield { bytes: new TextEncoder().encode(text), share: chunk.share };
    }
    onlyAscii = !decoder;
  }
  const notes = (): Note[] =>
    given !== undefined || encoding === undefined || encoding.startsWith("utf-")
      ? []
      : [{ code: "encoding", message: `${file} was read as ${encoding}. If its letters look wrong, pass --encoding.` }];
  return { file, chunks, notes };
}

/** The start of a text: at least `size` bytes of it, unless it is `whole`. */
export async function startOf(text: Text, size: number): Promise<{ bytes: Uint8Array; whole: boolean }> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const { bytes, share } of text.chunks()) {
    parts.push(new Uint8Array(bytes));
    length += bytes.length;
    if (length >= size && share < 1) return { bytes: joinBytes(parts), whole: false };
  }
  return { bytes: joinBytes(parts), whole: true };
}
