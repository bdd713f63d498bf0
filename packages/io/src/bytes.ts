/** Byte arrays end to end. A single one is not copied. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** A view for reading or writing several bytes at once. */
export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const utf8 = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/** UTF-8 bytes as a string. */
export const decode = (bytes: Uint8Array): string => utf8.decode(bytes);

/** Whether no byte is above 127. Most are looked at sixteen at a time. */
export function isAscii(bytes: Uint8Array): boolean {
  const words =
    bytes.byteOffset % 4 === 0
      ? new Int32Array(bytes.buffer, bytes.byteOffset, (bytes.length >>> 4) * 4)
      : new Int32Array(0);
  let bits = 0;
  for (let at = 0; at < words.length; at += 4) bits |= words[at] | words[at + 1] | words[at + 2] | words[at + 3];
  for (let at = words.byteLength; at < bytes.length; at++) bits |= bytes[at];
  return (bits & 0x80808080) === 0;
}
