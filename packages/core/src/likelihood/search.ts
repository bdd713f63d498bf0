// The shared optimiser, as it applies to a family.
import type { Sample } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import type { FamilyDefinition, Maximum, ParameterValues } from "../families/definition.ts";
import { RANGES } from "../families/parameters.ts";
import { pick } from "../numeric/arrays.ts";
import { ascend, type Landscape } from "../numeric/optimize.ts";
import { maximizeFrom } from "../numeric/optimize-line.ts";
import { innerEnds, LimitError, noEstimateError, unlessRefused } from "./refusals.ts";

/** What a search needs to know. */
export interface Problem {
  readonly definition: FamilyDefinition<ParameterValues>;
  readonly sample: Sample;
  readonly weight: number;
  /** About the spread of the values. */
  readonly spread: number;
  logLikelihood(params: ParameterValues): number;
}

/** A parameter with a limit counts as infinite from here: the family then differs from its limit by about 1e-6. */
export const NEAR_LIMIT = 1e6;

/** The names of the parameters that are not fixed. */
export function freeParameters(
  { parameters }: { readonly parameters: object },
  fix: Partial<ParameterValues>,
): string[] {
  return Object.keys(parameters).filter((name) => fix[name] === undefined);
}

/** The mean log-likelihood, in steps free of units: a location moves in scales, and the rest on their real lines. */
function landscapeOf(problem: Problem, free: readonly string[], start: ParameterValues): Landscape<ParameterValues> {
  const { definition, sample, weight, logLikelihood } = problem;
  const { parameters, limit, slopes } = definition;
  const names = Object.keys(parameters);
  const indices = free.map((name) => names.indexOf(name));
  const scale = names.find((name) => parameters[name].role === "scale");
  // A scale this far below the spread is shrinking onto one value.
  const least =
    scale && free.includes(scale) && definition.support === "real" ? 1e-11 * Math.min(problem.spread, start[scale]) : 0;
  return {
    dimension: free.length,
    move(params, step) {
      const moved = { ...params };
      free.forEach((name, index) => {
        const { role, range } = parameters[name];
        if (role === "location") moved[name] += step[index] * (scale ? params[scale] : problem.spread);
        else if (range === "positive") moved[name] *= Math.exp(step[index]);
        else moved[name] = RANGES[range].fromReal(RANGES[range].toReal(params[name]) + step[index]);
      });
      return moved;
    },
    value: (params) => logLikelihood(params) / weight,
    slopes(params) {
      if (!slopes || sample.upper) return undefined;
      const { value, gradient, hessian } = slopes(sample, params);
      if (!Number.isFinite(hessian.reduce((total, row, index) => total + row[index], value))) return undefined;
      return {
        value,
        gradient: pick(gradient, indices),
        hessian: pick(hessian, indices).map((row) => pick(row, indices)),
      };
    },
    lost: (params) =>
      free.some((name) => parameters[name].range === "positive" && params[name] < 1e-250 * start[name]) ||
      (scale !== undefined && params[scale] < least) ||
      (limit !== undefined && params[limit.parameter] > Math.max(NEAR_LIMIT, start[limit.parameter])),
  };
}

/** The error for a family that fits best in its limit. */
export function limitError({ definition: { limit }, sample }: Problem): DensitasError | undefined {
  return limit && new LimitError(limit, `the tails are no heavier than ${limit.family} ones`, sample.variables);
}

/** Says which parameter ran off, if one did. */
function failure(
  problem: Problem,
  free: readonly string[],
  start: ParameterValues,
  end: ParameterValues,
): DensitasError {
  const {
    definition: { parameters, limit, name: family },
    sample: { variables, upper },
  } = problem;
  const limited = limit && free.includes(limit.parameter) && end[limit.parameter] > 1e3 && limitError(problem);
  if (limited) return limited;
  const travel = (name: string): number => {
    const { toReal } = RANGES[parameters[name].range];
    const distance = toReal(end[name]) - toReal(start[name]);
    return parameters[name].range === "real"
      ? Math.asinh(distance / (parameters[name].role === "location" ? problem.spread : 1))
      : distance;
  };
  const name = free.reduce((a, b) => (Math.abs(travel(b)) > Math.abs(travel(a)) ? b : a));
  if (!(Math.abs(travel(name)) > 3)) {
    return new DensitasError(
      "no-convergence",
      `the ${family} likelihood has no single highest point that could be found`,
      { column: variables?.[0].name },
    );
  }
  const way = travel(name) > 0 ? "grows" : parameters[name].range === "real" ? "falls" : "shrinks";
  const collapses = way === "shrinks" && !upper && parameters[name].role === "scale";
  const cause = collapses ? " onto one value, since the values are too few or too many are tied" : "";
  return noEstimateError(`the likelihood keeps rising as ${name} ${way}${cause}`, variables);
}

/** The end of a row that is nearest to x. */
function nearestEnd({ columns: [lower], upper = lower }: Sample, x: number): number {
  const nearer = (best: number, end: number): number => (Math.abs(end - x) < Math.abs(best - x) ? end : best);
  return upper.reduce(nearer, lower.reduce(nearer));
}

/** Maximises the profile of a parameter in which the likelihood has kinks or a cliff, where Newton's method fails. */
function searchRough(
  problem: Problem,
  name: string,
  others: readonly string[],
  start: ParameterValues,
): Maximum<ParameterValues> {
  const { end, range } = problem.definition.parameters[name];
  const { floor, ceiling } = innerEnds(problem.sample);
  // An end moves outward from the last place at which every row is possible.
  const origin = end === "lower" ? ceiling : end === "upper" ? floor : start[name];
  const unit = (end === "lower" ? -1 : 1) * (end && floor > ceiling ? floor - ceiling : problem.spread);
  const valueAt = (step: number): number =>
    range === "real"
      ? origin + step * unit
      : origin * Math.exp(step * Math.sign(unit) * Math.log1p(Math.abs(unit) / origin));
  let best: Maximum<ParameterValues> = { params: start, logLikelihood: -Infinity };
  const profile = (value: number, slack = 0): number => {
    const found = unlessRefused(() => search(problem, others, { ...best.params, [name]: value }));
    if (found && found.logLikelihood > best.logLikelihood - slack) best = found;
    return found?.logLikelihood ?? -Infinity;
  };
  if (end && profile(origin) > profile(valueAt(1e-7))) return best;
  const peak = maximizeFrom((step) => (end && step < 0 ? -Infinity : profile(valueAt(step))), 0, 0.1);
  // A rise that ends only where the numbers give out is no peak.
  const ranOff = !peak || Math.abs(peak.x) > 1e8 || profile(valueAt(1.01 * peak.x)) === -Infinity;
  if (ranOff) throw noEstimateError(`the likelihood has no highest point in ${name}`, problem.sample.variables);
  const kink = nearestEnd(problem.sample, best.params[name]);
  if (Math.abs(kink - best.params[name]) < 1e-6 * problem.spread) profile(kink, 1e-13 * problem.weight);
  return best;
}

/** The maximum over the free parameters; the others keep their values at the start. */
export function search(problem: Problem, free: readonly string[], start: ParameterValues): Maximum<ParameterValues> {
  if (free.length === 0) return { params: start, logLikelihood: problem.logLikelihood(start) };
  const { parameters } = problem.definition;
  const rough = free.find((name) => parameters[name].end || parameters[name].kinked);
  const smooth = free.filter((name) => name !== rough);
  if (rough) return searchRough(problem, rough, smooth, start);
  const { point, value, converged } = ascend(landscapeOf(problem, free, start), start);
  if (!converged) throw failure(problem, free, start, point);
  return { params: point, logLikelihood: value * problem.weight };
}
