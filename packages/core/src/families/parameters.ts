import { DensitasError, type ErrorCode } from "../errors.ts";
import { listed, quoted } from "../wording.ts";

/** The values that a parameter may take, and a map from their inside onto the whole real line. */
export interface Range {
  readonly low: number;
  readonly high: number;
  readonly wanted: string;
  holds(value: number): boolean;
  toReal(value: number): number;
  fromReal(real: number): number;
}

function same(value: number): number {
  return value;
}

function logOdds(p: number): number {
  return Math.log(p) - Math.log1p(-p);
}

function fromLogOdds(real: number): number {
  return 1 / (1 + Math.exp(-real));
}

const LOGARITHMIC = { low: 0, high: Infinity, toReal: Math.log, fromReal: Math.exp };
const ODDS = { low: 0, high: 1, toReal: logOdds, fromReal: fromLogOdds };

/** The ranges, by name. */
export const RANGES = {
  real: {
    low: -Infinity,
    high: Infinity,
    toReal: same,
    fromReal: same,
    holds: Number.isFinite,
    wanted: "a finite number",
  },
  positive: { ...LOGARITHMIC, holds: (value) => value > 0 && value < Infinity, wanted: "a number above 0" },
  nonnegative: { ...LOGARITHMIC, holds: (value) => value >= 0 && value < Infinity, wanted: "a number from 0 up" },
  probability: { ...ODDS, holds: (value) => value >= 0 && value <= 1, wanted: "a number from 0 to 1" },
  "positive-probability": { ...ODDS, holds: (value) => value > 0 && value <= 1, wanted: "above 0 and at most 1" },
} satisfies Record<string, Range>;

/** One parameter of a family. */
export interface Parameter {
  readonly range: keyof typeof RANGES;
  /**
   * What becomes of it when x becomes a x + b: a location follows, a scale is multiplied by a, a rate is
   * divided by it, a log-scale gains log a, and a shape stays.
   */
  readonly role: "location" | "scale" | "rate" | "log-scale" | "shape";
  /** Set where it is an end of the support, so that the likelihood peaks at a cliff. */
  readonly end?: "lower" | "upper";
  /** Set where the likelihood has a kink at each value of the data. */
  readonly kinked?: boolean;
}

/** The value of a parameter after x becomes factor × x + shift. */
export function inOtherUnits({ role }: Parameter, value: number, factor: number, shift = 0): number {
  if (role === "location") return value * factor + shift;
  if (role === "log-scale") return value + Math.log(factor);
  return role === "scale" ? value * factor : role === "rate" ? value / factor : value;
}

/** Refuses parameters that the family lacks or that are out of range, and missing ones where all are needed. */
export function checkParameters(
  family: { readonly name: string; readonly parameters: Readonly<Record<string, Pick<Parameter, "range">>> },
  values: Readonly<Record<string, unknown>>,
  code: ErrorCode,
  needed: "all" | "some",
): void {
  const names = Object.keys(family.parameters);
  const unknown = Object.keys(values ?? {}).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new DensitasError(code, `${family.name} has no parameter ${quoted(unknown)}, only ${listed(names)}`);
  }
  for (const name of names) {
    const value = values?.[name];
    const { holds, wanted } = RANGES[family.parameters[name].range];
    if (value === undefined ? needed === "some" : typeof value === "number" && holds(value)) continue;
    throw new DensitasError(code, `${family.name}: ${name} must be ${wanted}, not ${value}`);
  }
}
