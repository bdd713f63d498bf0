// Why there is no estimate.
import type { Variable } from "@densitas/schemas";
import { columnName, type Sample } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import type { FamilyDefinition, Limit, ParameterValues } from "../families/definition.ts";
import { SUPPORTS } from "../families/support.ts";

/** The error for values that are all equal, where the likelihood grows without limit as the spread shrinks. */
export function constantDataError(value: number, variables?: readonly Variable[]): DensitasError {
  const subject = variables ? `every value of ${columnName(variables, 0)}` : "every value";
  return new DensitasError("constant-data", `${subject} is ${value}, so there is no spread to fit`, {
    column: variables?.[0].name,
  });
}

/** The error for a column that is the same in all classes, which a classifier leaves out. */
export function constantColumnError(variables?: readonly Variable[]): DensitasError {
  return new DensitasError("no-usable-column", `${columnName(variables, 0)} does not vary`);
}

/** The error for a summary that holds a value beyond a fixed end of the support. */
export function outsideEndError(value: number): DensitasError {
  return new DensitasError("outside-support", `the value ${value} lies outside the fixed end`);
}

/** The error for a likelihood that has no maximum. */
export function noEstimateError(reason: string, variables?: readonly Variable[]): DensitasError {
  return new DensitasError("no-estimate", `no estimate exists: ${reason}`, { column: variables?.[0].name });
}

/** The error for a likelihood that is highest in the limit where the family becomes another. */
export class LimitError extends DensitasError {
  readonly limit: Limit;

  constructor(limit: Limit, reason: string, variables?: readonly Variable[]) {
    const rising = `the likelihood keeps rising as ${limit.parameter} grows; the limit is ${limit.family}, so fit that`;
    super("no-estimate", `${reason}, and ${rising}`, { column: variables?.[0].name });
    this.limit = limit;
  }
}

/** The result of the work, or undefined where the data allows none. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof DensitasError) return undefined;
    throw error;
  }
}

/**
 * The highest lower end and the lowest upper end of the rows. If they are in order, one value suits every row.
 * `untilCrossed` stops as soon as they are not.
 */
export function innerEnds(
  { columns: [lower], upper = lower }: Sample,
  untilCrossed = false,
): { floor: number; ceiling: number } {
  let floor = -Infinity;
  let ceiling = Infinity;
  for (let row = 0; row < lower.length && !(untilCrossed && floor > ceiling); row++) {
    if (lower[row] > floor) floor = lower[row];
    if (upper[row] < ceiling) ceiling = upper[row];
  }
  return { floor, ceiling };
}

/** Refuses rows that a distribution could explain ever better by running off, or by shrinking to a point. */
export function checkExists<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  sample: Sample,
  fix: Partial<Params>,
): void {
  const { floor, ceiling } = innerEnds(sample, true);
  if (floor > ceiling) return;
  const { variables, upper } = sample;
  const { low, high } = SUPPORTS[definition.support];
  const parameters = Object.entries(definition.parameters);
  const free = parameters.filter(([name]) => fix[name] === undefined).map(([, { role }]) => role);
  const position = parameters.find(([, { role }]) => role !== "shape");
  const canMove = position ? fix[position[0]] === undefined : free.length > 0;
  if (canMove && upper && (ceiling >= high || floor <= low)) {
    const side = ceiling >= high ? "above" : "below";
    throw noEstimateError(
      `every row is censored, with its value somewhere ${side} a limit, so the data bounds the fit on one side only`,
      variables,
    );
  }
  // It can shrink onto the value with two parameters free to do so, or where its position is fixed on that very value.
  const shrinks = free.filter((role) => role !== "shape" || parameters.length === 2).length >= 2;
  const pinned = position && !upper && fix[position[0]] === floor && free.length === parameters.length - 1;
  if (!shrinks && !(pinned && free.length > 0)) return;
  if (!upper) throw constantDataError(floor, variables);
  throw noEstimateError(
    `every row allows the value ${floor}, so nothing shows how widely the values spread`,
    variables,
  );
}
