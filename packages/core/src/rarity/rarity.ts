import type { Variable } from "@densitas/schemas";
import type { MultivariateT } from "../bayes/multivariate-t.ts";
import { type Data, toPoints } from "../data/convert.ts";
import { incompleteColumns, missingPatterns } from "../data/missing.ts";
import type { Density } from "../density/density.ts";
import { noMarginalError } from "../density/scorer.ts";
import { DensitasError, optionError } from "../errors.ts";
import type { MultivariateNormal } from "../gaussian/multivariate-normal.ts";
import { logBetaTail, logGammaTail } from "../numeric/incomplete.ts";
import { standardNormalCdf } from "../numeric/standard-normal.ts";
import { countAtMost } from "../numeric/totals.ts";
import { checkNames } from "../options.ts";
import { meshMass, steppedMass } from "./levels.ts";
import { LOG_NOTHING, landmarks, meshOf } from "./mesh.ts";

const MAX_TERMS = 1 << 19;
const MAX_MARGINALS = 512;

/** Options of rarity, where it has to be simulated. */
export interface RarityOptions {
  /** How many rows to draw from the model: by default 100,000, or 20,000 from a Parzen estimate. */
  readonly draws?: number;
  readonly seed?: number;
}

/** How rarity is found. */
export interface RarityMethod {
  /** By a formula or a full sum; by integration in one variable; or from random draws. */
  readonly method: "exact" | "integrated" | "simulated";
  /** The least rarity that it can tell from none: 0 unless it is simulated. */
  readonly resolution: number;
}

/** Gives the rarity of rows under one model. */
export interface Rarity extends RarityMethod {
  /** Of each row, among rows with the same cells present. Pass their log densities if you have them. */
  of(data: Data, logDensities?: Float64Array): Float64Array;
}

interface Curve extends RarityMethod {
  /** The rarity at a log density. */
  at(level: number): number;
}

/** Where the density falls with a Mahalanobis distance, whose law is known. */
function closedForm(model: Density): Curve["at"] | undefined {
  if (model.kind === "normal") {
    const peak = model.logDensity((model.params as { mean: number }).mean);
    return (level) => 2 * standardNormalCdf(-Math.sqrt(2 * Math.max(0, peak - level)));
  }
  if (model.kind === "multivariate-normal") {
    const { params, whitening } = model as MultivariateNormal;
    if (whitening.rank === 0) return () => 1;
    const [peak, tail] = [model.logDensity(params.mean), logGammaTail(whitening.rank / 2)];
    return (level) => Math.exp(tail(peak - level, true));
  }
  if (model.kind === "multivariate-t") {
    const { params, whitening } = model as MultivariateT;
    if (whitening.rank === 0) return () => 1;
    const [peak, tail] = [model.logDensity(params.location), logBetaTail(params.df / 2, whitening.rank / 2)];
    return (level) => {
      // df / (df + distance²) has a beta distribution.
      const logShare = (2 * Math.min(0, level - peak)) / (params.df + whitening.rank);
      return Math.exp(tail(Math.exp(logShare), -Math.expm1(logShare), false));
    };
  }
  return undefined;
}

/** The log probabilities of all whole numbers that have any, unless those are too many. */
function everyTerm(model: Density, marks: readonly number[]): Float64Array | undefined {
  const [low, high] = [Math.floor(marks[0] ?? 0), Math.ceil(marks.at(-1) ?? 0)];
  for (let margin = 64; high - low + 2 * margin < MAX_TERMS; margin *= 4) {
    if (model.logDensities([low - margin, high + margin - 1]).some((term) => term > LOG_NOTHING)) continue;
    const terms = model.logDensities(new Float64Array(high - low + 2 * margin).map((_, at) => low - margin + at));
    return terms.filter((term) => term > LOG_NOTHING);
  }
  return undefined;
}

/** Of one variable, unless the mass that is found does not come to one. */
function lineCurve(model: Density): Curve | undefined {
  const marks = landmarks(model);
  const terms = model.discrete ? everyTerm(model, marks) : undefined;
  if (terms) {
    const { at, total } = steppedMass(terms, terms.map(Math.exp));
    if (Math.abs(total - 1) < 1e-6) return { method: "exact", resolution: 0, at: (level) => at(level) / total };
  }
  const mesh = meshOf(model, marks, model.discrete ?? false);
  const { at, total } = meshMass(mesh);
  if (Math.abs(total - 1) < 1e-3) return { method: "integrated", resolution: 0, at: (level) => at(level) / total };
  // What lies closer to a pole than a double can get is above every other level.
  if (!(total < 1 && mesh.levels.includes(Infinity))) return undefined;
  return { method: "integrated", resolution: 0, at };
}

function curveOf(model: Density, draws: number, seed?: number): Curve {
  const levels = model.levels?.();
  const exact = levels ? steppedMass(levels.logDensities, levels.masses).at : closedForm(model);
  if (exact) return { method: "exact", resolution: 0, at: exact };
  const line = model.dimension === 1 ? lineCurve(model) : undefined;
  if (line) return line;
  if (!model.draw)
    throw new DensitasError("unsupported", `a ${model.kind} model has no rarity, since rows cannot be drawn from it`);
  const drawn = model.logDensities(model.draw(draws, seed)).sort();
  // The row counts as one more draw, so that what is merely unseen is not called impossible.
  return {
    method: "simulated",
    resolution: 1 / (draws + 1),
    at: (level) => (countAtMost(drawn, level + 1e-10) + 1) / (draws + 1),
  };
}

function rarities({ at }: Curve, levels: Float64Array): Float64Array {
  const results = new Float64Array(levels.length);
  for (let row = 0; row < levels.length; row++) {
    const level = levels[row];
    results[row] = Number.isFinite(level) ? Math.min(1, at(level)) : Math.sign(level) / 2 + 0.5;
  }
  return results;
}

/** How many rows a simulated rarity draws, unless it is told. */
export function defaultDraws(model: Density): number {
  return model.kind.startsWith("parzen") ? 20_000 : 100_000;
}

/**
 * Prepares the rarity of rows: the share of the model's mass whose density is no higher than theirs. It is 1 at
 * the mode, and uniform for rows that come from a continuous model.
 */
export function rarity(
  model: Density & { readonly variables?: readonly Variable[] },
  options: RarityOptions = {},
): Rarity {
  checkNames("rarity", options, ["draws", "seed"]);
  if (model.improper)
    throw new DensitasError("unsupported", `a ${model.kind} model has no rarity, since it does not integrate to one`);
  const { draws = defaultDraws(model), seed } = options;
  if (!(Number.isInteger(draws) && draws > 0 && draws <= 1e8)) {
    throw optionError("draws", `draws must be a whole number from 1 to 100,000,000, not ${draws}`);
  }
  const whole = curveOf(model, draws, seed);
  const marginals = new Map<string, Curve>();
  const curveFor = (present: readonly number[]): Curve => {
    if (present.length === model.dimension || present.length === 0) return whole;
    if (!model.marginal) throw noMarginalError(model.kind);
    if (marginals.size >= MAX_MARGINALS) marginals.clear();
    const curve = marginals.get(present.join()) ?? curveOf(model.marginal(present), Math.ceil(draws / 10), seed);
    marginals.set(present.join(), curve);
    return curve;
  };
  return {
    method: whole.method,
    resolution: whole.resolution,
    of(data, known) {
      const sample = toPoints(data, model.dimension, model.variables);
      const levels = known ?? model.logDensities(sample);
      if (model.dimension === 1 || incompleteColumns(sample).length === 0) return rarities(whole, levels);
      const results = new Float64Array(sample.size);
      for (const { present, rows } of missingPatterns(sample)) {
        rarities(
          curveFor(present),
          Float64Array.from(rows, (row) => levels[row]),
        ).forEach((value, at) => {
          results[rows[at]] = value;
        });
      }
      return results;
    },
  };
}
