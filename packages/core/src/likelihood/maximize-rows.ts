// Sets the shared optimiser to work on rows: centres them, finds a start, and checks what it finds.
import { type Sample, totalWeight } from "../data/sample.ts";
import type { FamilyDefinition, Maximum, ParameterValues } from "../families/definition.ts";
import { inOtherUnits } from "../families/parameters.ts";
import { SUPPORTS } from "../families/support.ts";
import type { Likelihood } from "./likelihood.ts";
import { unlessRefused } from "./refusals.ts";
import { freeParameters, limitError, NEAR_LIMIT, type Problem, search } from "./search.ts";
import { coarsened, firstGuess, imputed, roughShape, scatteredRows } from "./start.ts";

type Definition = FamilyDefinition<ParameterValues>;
type Known = Partial<ParameterValues>;
type Prepare = (sample: Sample) => Likelihood<ParameterValues>;

/** More rows than this are first fitted by a few that stand for them, so that few steps are left to take on all of them. */
const MANY_ROWS = 20000;

function shifted<Values extends Known>({ parameters }: Definition, values: Values, shift: number): Values {
  if (shift === 0) return values;
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    inOtherUnits(parameters[name], value ?? 0, 1, shift),
  ]);
  return Object.fromEntries(entries);
}

/** Where to start. Each way is tried only when those before it have failed. */
function* starts(
  problem: Problem,
  likeness: Sample,
  fix: Known,
  prepare: Prepare,
): Generator<ParameterValues | undefined> {
  const { definition, sample } = problem;
  const fitted = (rows: Sample): ParameterValues | undefined => unlessRefused(() => prepare(rows).maximize(fix).params);
  if (sample.size > MANY_ROWS && (sample.upper || !definition.slopes)) {
    yield fitted(coarsened(sample, likeness, SUPPORTS[definition.support]) ?? scatteredRows(sample, MANY_ROWS / 4));
  }
  if (sample.upper) yield fitted(likeness);
  const guess = firstGuess(definition, likeness, fix);
  const { location, scale } = guess;
  if (definition.parameters.location && fix.location === undefined && fix.scale !== undefined) {
    // With a known scale and heavy tails, each cluster of values is a peak of its own.
    const few = prepare(scatteredRows(sample, 1000));
    const candidates = [location, ...scatteredRows(likeness, 100).columns[0]].map((value) => ({
      ...guess,
      location: value,
      scale,
    }));
    const heights = candidates.map(few.at);
    yield candidates[heights.indexOf(Math.max(...heights))];
  }
  yield guess;
  if (definition.parameters.location && definition.parameters.scale && fix.scale === undefined) {
    // A value many scales from the location can have a log density of −∞; under this scale none does.
    yield { ...guess, scale: likeness.columns[0].reduce((most, x) => Math.max(most, Math.abs(x - location)), scale) };
  }
}

/** A few rows can give a peak that is lower than the family's limit. */
function checkAboveLimit(
  problem: Problem,
  free: readonly string[],
  { params, logLikelihood }: Maximum<ParameterValues>,
): void {
  const { limit } = problem.definition;
  if (!limit || !free.includes(limit.parameter) || problem.sample.size > 200) return;
  const others = free.filter((name) => name !== limit.parameter);
  const far = unlessRefused(() => search(problem, others, { ...params, [limit.parameter]: NEAR_LIMIT }));
  if (far && far.logLikelihood > logLikelihood + 1e-9 * problem.weight) throw limitError(problem);
}

/** Prepares to maximise the likelihood of these rows. `prepare` gives the likelihood of others. */
export function maximizeRows(
  definition: Definition,
  given: Sample,
  prepare: Prepare,
): (fix: Known, start?: ParameterValues) => Maximum<ParameterValues> {
  const support = SUPPORTS[definition.support];
  const parameters = Object.values(definition.parameters);
  let likeness = imputed(given, support);
  const { centre, spread } = roughShape(likeness);
  // Far from 0, a location has too few digits left for small steps.
  const movable = parameters.some(({ role }) => role === "location") && !parameters.some(({ end }) => end);
  const origin = movable && Math.abs(centre) > 1e4 * spread ? centre : 0;
  let sample = given;
  if (origin !== 0) {
    const moved = (values: Float64Array): Float64Array => values.map((value) => value - origin);
    sample = { ...given, columns: given.columns.map(moved), upper: given.upper && moved(given.upper) };
    likeness = imputed(sample, support);
  }
  const problem = { definition, sample, weight: totalWeight(sample), spread, logLikelihood: prepare(sample).at };
  const solve = (fix: Known, near?: ParameterValues): Maximum<ParameterValues> => {
    const free = freeParameters(definition, fix);
    const from = (start: ParameterValues): Maximum<ParameterValues> =>
      search(problem, free, { ...start, ...fix } as ParameterValues);
    const higher = (best: Maximum<ParameterValues>, start: ParameterValues): Maximum<ParameterValues> => {
      const peak = unlessRefused(() => from(start));
      return peak && peak.logLikelihood > best.logLikelihood ? peak : best;
    };
    const quick = near && unlessRefused(() => from(near));
    if (quick) return quick;
    let refusal: unknown;
    for (const start of starts(problem, likeness, fix, prepare)) {
      if (!start) continue;
      try {
        const maximum = from(start);
        checkAboveLimit(problem, free, maximum);
        return (definition.peaks?.(likeness, fix) ?? []).reduce(higher, maximum);
      } catch (error) {
        refusal ??= error;
      }
    }
    throw refusal;
  };
  return (fix, start) => {
    const { params, logLikelihood } = solve(
      shifted(definition, fix, -origin),
      start && shifted(definition, start, -origin),
    );
    return { params: { ...shifted(definition, params, origin), ...fix } as ParameterValues, logLikelihood };
  };
}
