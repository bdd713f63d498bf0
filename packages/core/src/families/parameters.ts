import { DensitasError, type ErrorCode } from "../errors.ts";
import { listed, quoted } from "../wording.ts";

const RANGES = {
  real: { holds: (value: number) => Number.isFinite(value), wanted: "a finite number" },
  positive: { holds: (value: number) => value > 0 && value < Infinity, wanted: "a number above 0" },
};

/** One parameter of a family. */
export interface Parameter {
  readonly range: keyof typeof RANGES;
}

/** Refuses parameters that the family lacks or that are out of range, and missing ones where all are needed. */
export function checkParameters(
  family: { readonly name: string; readonly parameters: Readonly<Record<string, Parameter>> },
  values: Readonly<Record<string, unknown>>,
  code: ErrorCode,
  needed: "all" | "some",
): void {
  const names = Object.keys(family.parameters);
  const unknown = Object.keys(values).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new DensitasError(code, `${family.name} has no parameter ${quoted(unknown)}, only ${listed(names)}`);
  }
  for (const name of names) {
    const value = values[name];
    const { holds, wanted } = RANGES[family.parameters[name].range];
    if (value === undefined ? needed === "some" : typeof value === "number" && holds(value)) continue;
    throw new DensitasError(code, `${family.name}: ${name} must be ${wanted}, not ${value}`);
  }
}
