import type { Saved, Variable } from "@densitas/schemas";
import { type Cells, type Columns, type Data, toPoints } from "../data/convert.ts";
import type { DataRecord } from "../data/records.ts";
import type { Seed } from "../numeric/random.ts";
import { constantScorer, noMarginalError, type Scorer, scoreSample, withEmptyRows } from "./scorer.ts";

/** What a kind of density supplies. The optional members are capabilities: ask before using one. */
export interface DensityParts<Params extends object = object> {
  /** The name under which it is saved. */
  readonly kind: string;
  /** How many variables it is over. */
  readonly dimension: number;
  readonly params: Params;
  /** Set where values are probabilities of whole numbers or categories, not densities. */
  readonly discrete?: boolean;
  /** Set where it does not integrate to one, so that its likelihood compares with no other. */
  readonly improper?: boolean;
  /** Writes the log density of each row of a block. */
  readonly scorer: Scorer;
  /** The same for rows with missing cells, where that is quicker than a marginal for each pattern of them. */
  readonly incompleteScorer?: Scorer;
  /** Its JSON form; by default the kind and the parameters. */
  toJSON?(): Saved;
  /** The density of these columns, in ascending order, with the others integrated out. */
  marginal?(kept: readonly number[]): Density;
  /** Random values, or columns of them for several variables. */
  draw?(count: number, seed?: Seed): Float64Array | Columns;
  /** Where it is flat on each of some pieces: the log density and the mass of each. */
  levels?(): { logDensities: Float64Array; masses: ArrayLike<number> };
  /** P(X ≤ x), for one variable. */
  cdf?(x: number): number;
  /** P(X > x), accurate where it is tiny. */
  survival?(x: number): number;
  /** The least x with P(X ≤ x) ≥ p. */
  quantile?(p: number): number;
}

/** An immutable probability density, or mass function, of one or more variables. */
export interface Density<Params extends object = object> extends DensityParts<Params> {
  /** The columns by name, where it was fitted to records or its file names them. */
  readonly variables?: readonly Variable[];
  /** The log density at one point. */
  logDensity(point: number | Cells | DataRecord): number;
  /** The log density of each row. Missing cells are integrated out; a row with no cell at all gives NaN. */
  logDensities(data: Data): Float64Array;
  toJSON(): Saved;
}

/** A density of one variable, with every capability. */
export interface Distribution<Params extends object = object> extends Density<Params> {
  cdf(x: number): number;
  survival(x: number): number;
  quantile(p: number): number;
  draw(count: number, seed?: Seed): Float64Array;
  /** Infinite where it diverges, NaN where it is undefined; so too the variance. */
  readonly mean: number;
  readonly variance: number;
}

/** Completes a density: adds the conversion of data, the handling of missing cells and the JSON form. */
export function defineDensity<Parts extends DensityParts>(parts: Parts): Parts & Density<Parts["params"]> {
  const { kind, dimension, params, scorer } = parts;
  const marginal = (present: readonly number[]): Scorer => {
    if (present.length === 0) return constantScorer([Number.NaN]);
    if (!parts.marginal) throw noMarginalError(kind);
    return parts.marginal(present).scorer;
  };
  const incomplete = parts.incompleteScorer && withEmptyRows(dimension, parts.incompleteScorer);
  const forMissing = incomplete && !parts.marginal ? { incomplete } : { marginal, incomplete };
  const logDensities = (data: Data): Float64Array => scoreSample(toPoints(data, dimension), 1, scorer, forMissing)[0];
  return {
    logDensity: (point: number | Cells | DataRecord) => logDensities([point] as Data)[0],
    logDensities,
    toJSON: () => ({ kind, params }),
    ...parts,
  };
}
