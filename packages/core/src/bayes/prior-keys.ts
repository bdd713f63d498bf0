import { type DensitasError, optionError } from "../errors.ts";
import { listed, quoted } from "../wording.ts";

/** One number, list or matrix that a prior is given by. */
export interface PriorKey {
  readonly name: string;
  readonly range: keyof typeof RANGES;
  /** What it means, for help texts and forms. */
  readonly description: string;
  /** Set where the weak prior fills it in if it is left out. */
  readonly optional?: boolean;
}

/** The kind of prior that a model takes, and its keys. */
export interface PriorForm {
  readonly kind: string;
  readonly keys: readonly PriorKey[];
  /** What another choice of fixed parameters would take, for those who expected that. */
  readonly hint?: string;
}

/** The values of a prior's keys. */
export type PriorValues = Readonly<Record<string, unknown>>;

function isPositive(value: unknown): boolean {
  return Number.isFinite(value) && (value as number) > 0;
}

function isListOf(value: unknown, holds: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.length > 0 && value.every(holds);
}

function isVector(value: unknown): boolean {
  return isListOf(value, Number.isFinite);
}

const RANGES = {
  real: { holds: Number.isFinite, wanted: "a finite number" },
  positive: { holds: isPositive, wanted: "a number above 0" },
  positives: {
    holds: (value: unknown) => isPositive(value) || isListOf(Object.values(value ?? {}), isPositive),
    wanted: "a number above 0, or several in a list or by name",
  },
  vector: { holds: isVector, wanted: "a list of numbers" },
  matrix: { holds: (value: unknown) => isListOf(value, isVector), wanted: "a matrix, as a list of rows" },
};

/** The error for a prior that cannot be used. */
export function priorError(message: string): DensitasError {
  return optionError("prior", message);
}

/** Refuses a prior with an unknown key, without a needed one, or with a value out of range. */
export function checkPrior(model: string, { kind, keys, hint }: PriorForm, prior: PriorValues): void {
  const names = keys.map(({ name }) => name);
  const form = `${model} takes the ${kind} prior, with the ${names.length > 1 ? "keys" : "key"} ${listed(names)}`;
  const unknown = Object.keys(prior).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw priorError(`the prior has no key ${quoted(unknown)}: ${form}${hint ? `; ${hint}` : ""}`);
  const lacking = keys.filter(({ name, optional }) => !optional && prior[name] === undefined);
  if (lacking.length > 0) throw priorError(`the prior lacks ${listed(lacking.map(({ name }) => name))}: ${form}`);
  for (const { name, range } of keys) {
    const value = prior[name];
    if (value === undefined || RANGES[range].holds(value)) continue;
    const shown = typeof value === "number" ? `, not ${value}` : "";
    throw priorError(`the prior's ${name} must be ${RANGES[range].wanted}${shown}: ${form}`);
  }
}

/** The numbers of a prior as they would be typed; lists and matrices are left out. */
export function priorText(prior: PriorValues): string {
  return Object.entries(prior)
    .flatMap(([name, value]) => (typeof value === "number" ? [`${name}=${Number(value.toPrecision(6))}`] : []))
    .join(", ");
}

/** Asks for a prior with these keys, as they would be typed. */
export function priorWith(names: readonly string[]): string {
  return `a prior of the form ${names.map((name) => `${name}=…`).join(",")}`;
}
