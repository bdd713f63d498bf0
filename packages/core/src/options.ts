import { DensitasError, optionError } from "./errors.ts";
import { listed, quoted } from "./wording.ts";

/** A copy of lists and plain objects to any depth, so that a model does not change with what its caller goes on to do. */
export function copied<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copied) as Value;
  if (value instanceof Float64Array) return value.slice() as Value;
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copied(inner)])) as Value;
}

/** Refuses options that are no object, or that hold a name which `owner` does not know: a slip must not pass for the default. */
export function checkNames<Options extends object>(
  owner: string,
  options: Options,
  names: readonly (keyof Options & string)[],
): void {
  const known = (): string => (names.length > 0 ? `takes ${listed(names)}` : "takes no options");
  if (typeof options !== "object" || options === null || "length" in options) {
    throw new DensitasError("invalid-option", `${owner} ${known()}${names.length > 0 ? ", by name in an object" : ""}`);
  }
  for (const name in options) {
    if (!names.includes(name) && options[name] !== undefined)
      throw optionError(name, `there is no option ${quoted(name)}: ${owner} ${known()}`);
  }
}
