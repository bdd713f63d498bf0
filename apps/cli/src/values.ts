// The text of an option as a value. The engine's schemas check it.
import { InvalidArgumentError } from "commander";

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

/** Items between commas, added to those of the same option given earlier. `\,` is a comma inside an item. */
export function list(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(/(?<!\\),/).map((item) => item.trim().replaceAll("\\,", ","))];
}

export function numbers(text: string, earlier: readonly number[] = []): number[] {
  return [...earlier, ...list(text).map(number)];
}

/** a=1,b=2 as pairs. A name may hold "=", since the value follows the last one. */
export function pairs(text: string): [string, string][] {
  return list(text).map((item) => {
    const at = item.lastIndexOf("=");
    if (at < 1) throw new InvalidArgumentError("It must look like name=value,name=value.");
    return [item.slice(0, at).trim(), item.slice(at + 1).trim()];
  });
}

/** Whatever the text looks like: numbers by name, a list of numbers, a number, or a word. */
export function anything(text: string, earlier?: unknown): unknown {
  if (text.includes("=")) {
    return {
      ...(typeof earlier === "object" ? earlier : {}),
      ...Object.fromEntries(pairs(text).map(([name, value]) => [name, number(value)])),
    };
  }
  if (text.includes(",")) return numbers(text);
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** A path with this ending, or a device such as /dev/stdout. */
export function pathEnding(ending: string): (path: string) => string {
  return (path) => {
    if (!path.toLowerCase().endsWith(ending) && !path.startsWith("/dev/"))
      throw new InvalidArgumentError(`It must end in ${ending}.`);
    return path;
  };
}

export function threadCount(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999.");
  return Number(text);
}

export function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError("It must be a whole number up to 65535.");
  return Number(text);
}
