import type { SavedMixtureOf } from "@densitas/schemas";
import { rowsByClass } from "../classify/class-sorter.ts";
import { type Density, type DensityParts, defineDensity } from "../density/density.ts";
import { sharedVariables, withVariables } from "../density/named.ts";
import { weightedPicks } from "../density/picks.ts";
import { type Scorer, sideBySide, withBlock } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { dot, range, sum } from "../numeric/arrays.ts";
import { randomSource } from "../numeric/random.ts";
import { findRoot, invertCounts } from "../numeric/roots.ts";
import { counted } from "../wording.ts";

/** A weighted sum of densities. It has each capability that all of its components have. */
export interface Mixture<Params extends object = object> extends Density<Params> {
  readonly components: readonly Density[];
  /** They sum to one. */
  readonly weights: readonly number[];
  readonly mean?: number;
  readonly variance?: number;
}

/** log Σ wᵢ exp(scoreᵢ) */
function mixtureScorer(scorers: readonly Scorer[], weights: readonly number[]): Scorer {
  if (scorers.length === 1 && weights[0] === 1) return scorers[0];
  const [members, logWeights] = [sideBySide(scorers), weights.map(Math.log)];
  return (scratch) => {
    const score = members(scratch);
    const logs = scratch.store(logWeights);
    return withBlock(scorers.length, (input, rows, output, terms) => {
      score(input, rows, terms);
      scratch.kernels.logSumExp(terms, scorers.length, rows, logs, output);
    });
  };
}

type Capable = Required<Density & Pick<Mixture, "mean" | "variance">>;

function allHave<Name extends keyof Capable>(
  components: readonly Density[],
  ...names: Name[]
): components is readonly (Density & Pick<Capable, Name>)[] {
  return components.every((component) => names.every((name) => Reflect.get(component, name) !== undefined));
}

function drawer(
  components: readonly Pick<Capable, "draw" | "dimension">[],
  weights: readonly number[],
): Capable["draw"] {
  return (count, seed) => {
    const random = randomSource(seed);
    const codes = new Uint16Array(weightedPicks(weights, count, random));
    const columns = range(components[0].dimension).map(() => new Float64Array(count));
    rowsByClass({ codes, classes: weights }).forEach((rows, index) => {
      const drawn = components[index].draw(rows.length, random);
      (drawn instanceof Float64Array ? [drawn] : drawn.columns).forEach((values, column) => {
        const cells = columns[column];
        for (let at = 0; at < rows.length; at++) cells[rows[at]] = values[at];
      });
    });
    return columns.length === 1 ? columns[0] : { columns };
  };
}

/** The cdf and its relatives, where every component has them. */
function probabilities(components: readonly Density[], weights: readonly number[]): Partial<DensityParts> {
  if (!allHave(components, "cdf", "survival", "quantile")) return {};
  const average = (values: readonly number[]): number => Math.min(1, dot(weights, values));
  const cdf = (x: number): number => average(components.map((component) => component.cdf(x)));
  const survival = (x: number): number => average(components.map((component) => component.survival(x)));
  const quantile = (p: number): number => {
    // The mixture's quantile lies among those of its components.
    const ends = components.map((component) => component.quantile(p));
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const excess = (x: number): number => (p < 0.5 ? cdf(x) - p : 1 - p - survival(x));
    if (p === 1 || (p > 0 && excess(high) < 0)) return high;
    if (p === 0 || excess(low) >= 0) return low;
    if (!components[0].discrete) return findRoot(excess, low, high);
    return low + invertCounts({ cdf: (k) => cdf(low + k), survival: (k) => survival(low + k) }, p, 0);
  };
  return { cdf, survival, quantile };
}

function moments(components: readonly Density[], weights: readonly number[]): Pick<Mixture, "mean" | "variance"> {
  if (!allHave(components, "mean", "variance")) return {};
  const mean = sum(components.map((component, index) => weights[index] * component.mean));
  const spreads = components.map((component) => component.variance + ((component.mean - mean) ** 2 || 0));
  return { mean, variance: dot(weights, spreads) };
}

/** The most components that a mixture may have. */
export const MAX_COMPONENTS = 1000;

function checkedWeights(components: readonly Density[], weights: readonly number[]): readonly number[] {
  const refuse = (message: string): DensitasError => new DensitasError("invalid-parameter", `a mixture ${message}`);
  if (!(components.length > 0 && components.length <= MAX_COMPONENTS)) {
    throw refuse(`needs from 1 to ${counted(MAX_COMPONENTS, "component")}`);
  }
  const total = sum(weights);
  if (weights.length !== components.length || !(total < Infinity) || !weights.every((weight) => weight > 0)) {
    throw refuse("needs one weight above 0 for each component");
  }
  const [{ dimension, discrete }] = components;
  if (components.some((other) => other.dimension !== dimension || !other.discrete !== !discrete)) {
    throw refuse("needs components over the same variables, all discrete or all continuous");
  }
  // Weights that were normalised before keep every digit, so that a saved model reloads exactly.
  return Math.abs(total - 1) < 1e-12 ? weights : weights.map((weight) => weight / total);
}

/** p(x) = Σ wᵢ pᵢ(x), of any densities. The weights need not sum to one. */
export function mixtureOf(members: readonly Density[], given: readonly number[]): Mixture {
  const components: readonly Density[] = [...members];
  const weights = checkedWeights(components, Array.from(given ?? []));
  const density = defineDensity({
    kind: "mixture-of",
    dimension: components[0].dimension,
    params: { weights, components: components.map(({ params }) => params) },
    components,
    weights,
    discrete: components[0].discrete,
    improper: components.some(({ improper }) => improper),
    scorer: mixtureScorer(
      components.map(({ scorer }) => scorer),
      weights,
    ),
    ...(allHave(components, "incompleteScorer") && {
      incompleteScorer: mixtureScorer(
        components.map(({ incompleteScorer }) => incompleteScorer),
        weights,
      ),
    }),
    ...(allHave(components, "marginal") && {
      marginal: (kept: readonly number[]) =>
        mixtureOf(
          components.map((component) => component.marginal(kept)),
          weights,
        ),
    }),
    ...(allHave(components, "draw") && { draw: drawer(components, weights) }),
    ...probabilities(components, weights),
    ...moments(components, weights),
    toJSON: (): SavedMixtureOf => ({
      kind: "mixture-of",
      weights,
      components: components.map((component) => component.toJSON()),
    }),
  });
  return withVariables(density, sharedVariables(components));
}
