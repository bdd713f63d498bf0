import { type DensitasError, optionError } from "../errors.ts";
import type { Seed } from "../numeric/random.ts";
import type { MixtureParams } from "./gaussian-mixture.ts";

/** Options of a mixture of normals. */
export interface MixtureOptions {
  /** By default the number of least BIC. */
  readonly components?: number;
  /** How many starts to try for each number of components: by default 8, or 4 while choosing that number. */
  readonly restarts?: number;
  /** The most EM steps of one climb. By default as many as a fixed amount of work allows. */
  readonly maxIterations?: number;
  /** The log-likelihood for each row that may remain to be gained. By default far below what sampling error moves. */
  readonly tolerance?: number;
  /** With "log", the logarithm of one positive column is the mixture. */
  readonly scale?: "linear" | "log";
  /** The parameters to climb from, such as those of an earlier fit, in place of a search. */
  readonly start?: MixtureParams;
  readonly seed?: Seed;
}

const LIMITS = { components: 100, restarts: 1000, maxIterations: 1e9 };

/** Refuses options that are out of range. */
export function checkOptions(options: MixtureOptions): void {
  const refuse = (option: keyof MixtureOptions, wanted: string): DensitasError =>
    optionError(option, `${option} must be ${wanted}, not ${options[option]}`);
  for (const option of ["components", "restarts", "maxIterations"] as const) {
    const value = options[option] ?? 1;
    if (!(Number.isInteger(value) && value > 0 && value <= LIMITS[option]))
      throw refuse(option, `a whole number from 1 to ${LIMITS[option]}`);
  }
  if (!((options.tolerance ?? 0) >= 0)) throw refuse("tolerance", "at least 0");
  if (!["linear", "log"].includes(options.scale ?? "linear")) throw refuse("scale", "linear or log");
}
