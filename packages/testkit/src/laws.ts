import type { ClassifierEstimator, Estimator, Label } from "@densitas/core";
import { once, range, sortedJson, sum, toSample } from "@densitas/core/internal";
import { loadModel, saveModel } from "@densitas/engine";
import { badDataGivesCodedErrors } from "./bad-data.ts";
import { demand, demandClose } from "./demand.ts";
import { massOne } from "./mass.ts";
import {
  answers,
  classifierSubject,
  densitySubject,
  type Fitted,
  type LawOptions,
  type Model,
  type Rows,
  rowsAt,
  type Subject,
} from "./subject.ts";

/** A law, ready for any test runner: `test(law.name, law.check)`. */
export interface Law {
  readonly name: string;
  /** Throws an error that says how the law is broken, if it is. */
  check(): void;
}

/**
 * Points to compare models at. They lie off the rows, where a bin or a support may end and rounding would decide,
 * unless the column holds whole numbers.
 */
function probes({ columns }: Rows): Float64Array[] {
  return columns.map((column) =>
    column.every(Number.isInteger)
      ? column
      : column.slice(1).map((value, row) => value + (column[row] - value) / Math.PI),
  );
}

function drawn(model: Model, seed: number): number[] {
  return "classes" in model || !model.draw
    ? []
    : toSample(model.draw(50, seed)).columns.flatMap((column) => [...column]);
}

function weightsEqualRepeats({ fit, rows, tolerance }: Subject): void {
  const weights = Float64Array.from(rows.labels, (_, row) => [1, 2, 1, 0, 3, 1, 1][row % 7]);
  const repeated = rowsAt(
    rows,
    range(weights.length).flatMap((row) => new Array(weights[row]).fill(row)),
  );
  const points = probes(rows);
  demandClose(answers(fit({ ...rows, weights }), points), answers(fit(repeated), points), tolerance, "weighting");
}

function unitsDoNotMatter({ fit, model: original, rows, tolerance, units = "affine" }: Fitted): void {
  const points = probes(rows);
  const expected = answers(original, points);
  for (const pair of [
    [1e-20, 7e9],
    [3e15, 0.0254],
  ]) {
    const factors = rows.columns.map((_, axis) => pair[axis % 2]);
    const offset = units === "affine" ? 1e4 : 0;
    const convert = (columns: Float64Array[]): Float64Array[] =>
      columns.map((column, axis) => column.map((value) => (value + offset) * factors[axis]));
    const model = fit({ ...rows, columns: convert(rows.columns) });
    const logJacobian = "classes" in model ? 0 : sum(factors.map(Math.log));
    const actual = answers(model, convert(points)).map((value) => value + logJacobian);
    demandClose(actual, expected, tolerance, `a change of units by ${factors.join(" and ")}`);
  }
}

function mergeEqualsBatch({ model, fitShards, rows, tolerance }: Fitted): void {
  // In order of size, so that no shard is like the whole.
  const order = range(rows.labels.length).sort((a, b) => rows.columns[0][a] - rows.columns[0][b]);
  const third = Math.floor(order.length / 3);
  const shards = [order.slice(0, 1), order.slice(third), order.slice(1, third)].map((places) => rowsAt(rows, places));
  const points = probes(rows);
  demandClose(fitShards ? answers(fitShards(shards), points) : [], answers(model, points), tolerance, "merging");
}

function saveAndLoadAreExact({ model, rows, loaders }: Fitted): void {
  const loaded = loadModel(saveModel(model), { loaders });
  const points = probes(rows);
  demandClose(answers(loaded, points), answers(model, points), 0, "the loaded model");
  demandClose(drawn(loaded, 1), drawn(model, 1), 0, "drawing from the loaded model");
  demand(sortedJson(loaded) === sortedJson(model), "the loaded model is saved in another form");
  if (points.length === 1 || !("classes" in model || model.marginal)) return;
  const incomplete = points.with(
    0,
    points[0].map(() => Number.NaN),
  );
  demandClose(answers(loaded, incomplete), answers(model, incomplete), 0, "a missing cell in the loaded model");
}

function seedRepeats({ fit, model: first, rows }: Fitted): void {
  const second = fit(rows);
  demandClose(answers(second, rows.columns), answers(first, rows.columns), 0, "a second fit");
  const draws = drawn(first, 1);
  demandClose(drawn(first, 1), draws, 0, "drawing again with the same seed");
  demand(new Set(draws).size < 2 || drawn(first, 2).join() !== draws.join(), "another seed gives the same draws");
}

function inputIsNotChanged({ fit, fitShards, rows }: Subject): void {
  const places = range(rows.labels.length);
  const cells = ({ columns, labels, weights }: Rows): string => [...columns, labels, weights].join();
  for (const weights of [undefined, Float64Array.from(places, (row) => 1 + (row % 2))]) {
    const given = { ...rowsAt(rows, places), weights };
    const before = cells(given);
    answers(fit(given), given.columns);
    fitShards?.([given]);
    demand(cells(given) === before, "fitting or scoring has changed the rows");
  }
}

function lawsOf(subject: Subject): Law[] {
  const laws = {
    "mass one": massOne,
    "weights equal repeats": weightsEqualRepeats,
    "units do not matter": subject.units !== "none" && unitsDoNotMatter,
    "merge equals batch": subject.fitShards && mergeEqualsBatch,
    "save and load are exact": saveAndLoadAreExact,
    "a seed repeats": seedRepeats,
    "input is not changed": inputIsNotChanged,
    "bad data gives coded errors": badDataGivesCodedErrors,
  };
  // Each law has its own copy of the rows, which an estimator that changes its input would spoil for the rest.
  const copy = (): Rows => rowsAt(subject.rows, range(subject.rows.labels.length));
  const model = once(() => subject.fit(copy()));
  const fitted = (): Fitted => ({ ...subject, rows: copy(), model: model() });
  return Object.entries(laws).flatMap(([name, law]) => (law ? [{ name, check: () => law(fitted()) }] : []));
}

/** The laws that apply to an estimator of densities. */
export function densityLaws(estimator: Estimator, options: LawOptions): Law[] {
  return lawsOf(densitySubject(estimator, options));
}

/** The laws that apply to an estimator of classifiers. */
export function classifierLaws(
  estimator: ClassifierEstimator,
  options: LawOptions & { readonly labels: readonly Label[] },
): Law[] {
  return lawsOf(classifierSubject(estimator, options.labels, options));
}
