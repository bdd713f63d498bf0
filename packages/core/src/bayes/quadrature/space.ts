import type { ParameterValues } from "../../families/family.ts";
import { unlessRefused } from "../../likelihood/refusals.ts";
import { sum } from "../../numeric/arrays.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { ascend } from "../../numeric/optimize.ts";
import type { Marginals } from "../belief.ts";
import { type Axis, axisBetween } from "./axis.ts";
import { type Frame, frameAt, type LogDensity, quadraticThrough } from "./frame.ts";
import type { Model, Observed } from "./observed.ts";

/** A prior, as far as quadrature needs it. */
export interface Prior {
  /** Of each parameter that is not fixed. */
  readonly marginals: Marginals;
  logDensity(params: ParameterValues): number;
}

/** A posterior over unbounded coordinates, one for each unknown parameter. */
export interface Space {
  readonly names: readonly string[];
  readonly axes: readonly Axis[];
  readonly frame: Frame;
  /** Where there may be further peaks. */
  readonly suspects: readonly Vector[];
  paramsAt(point: Vector): ParameterValues;
  /** log (prior × likelihood), as a density over the coordinates. */
  readonly logDensity: LogDensity;
  /** What that owes to the change of coordinates. */
  readonly logJacobian: LogDensity;
}

/** The values that the prior allows; for an end of the support, only those that leave room for every row. */
function rangeOf({ family }: Model, prior: Prior, seen: readonly Observed[], name: string): [number, number] {
  const { end } = family.definition.parameters[name];
  const { quantile } = prior.marginals[name];
  return [
    Math.max(quantile(0), ...seen.map(({ floor }) => (end === "upper" ? floor : -Infinity))),
    Math.min(quantile(1), ...seen.map(({ ceiling }) => (end === "lower" ? ceiling : Infinity))),
  ];
}

/** The parameter in whose units a location is measured. */
export function widthName({ family }: Model): string | undefined {
  const entries = Object.entries(family.definition.parameters);
  return (entries.find(([, { role }]) => role === "scale") ??
    entries.find(([, { range }]) => range === "positive"))?.[0];
}

/** Lays out the posterior after these rows, and finds its peak and its shape there. */
export function spaceOf(model: Model, prior: Prior, seen: readonly Observed[]): Space {
  const names = Object.keys(prior.marginals);
  const ranges = names.map((name) => rangeOf(model, prior, seen, name));
  const axes = ranges.map(([low, high]) => axisBetween(low, high));
  const template = Object.fromEntries(
    Object.keys(model.family.definition.parameters).map((name) => [name, model.fix[name]]),
  );
  const paramsAt = (point: Vector): ParameterValues => {
    const params = { ...template };
    for (let at = 0; at < names.length; at++) params[names[at]] = axes[at].fromFree(point[at]);
    return params;
  };
  const logJacobian = (point: Vector): number => sum(axes.map((axis, at) => axis.logSlope(point[at])));
  const rough = (point: Vector): number => {
    const params = paramsAt(point);
    const logPrior = prior.logDensity(params);
    if (!Number.isFinite(logPrior)) return -Infinity;
    const value = logPrior + logJacobian(point) + sum(seen.map(({ at, likeness = at }) => likeness(params)));
    return Number.isFinite(value) ? value : -Infinity;
  };

  const weight = 1 + sum(seen.map((rows) => rows.weight));
  const medians = Object.fromEntries(names.map((name) => [name, prior.marginals[name].quantile(0.5)]));
  // A guess at or past an end of its range moves inside, by about the gap between two rows.
  const inside = (guess: ParameterValues): Vector =>
    names.map((name, at) => {
      const [[low, high], { quantile }] = [ranges[at], prior.marginals[name]];
      const gap = Math.min(high - low, quantile(0.5) - quantile(0.25)) / (1 + weight);
      return axes[at].toFree(guess[name] <= low ? low + gap : guess[name] >= high ? high - gap : guess[name]);
    });
  const guesses = [...seen.map(({ centre }) => unlessRefused(centre)), medians]
    .filter((guess) => guess !== undefined)
    .map(inside);
  const width = widthName(model);
  const unitsAt = (point: Vector): Vector =>
    ranges.map(([low, high]) => (width && low === -Infinity && high === Infinity ? paramsAt(point)[width] : 1));
  const climb = (f: LogDensity, starts: readonly Vector[]): Frame => {
    const move = (point: Vector, step: Vector): Vector => unitsAt(point).map((unit, at) => point[at] + unit * step[at]);
    const summits = starts.map((start) =>
      ascend({ dimension: names.length, move, value: (point) => f(point) / weight }, start),
    );
    const { point } = summits.reduce((best, summit) => (summit.value > best.value ? summit : best));
    return frameAt(
      f,
      point,
      unitsAt(point).map((unit) => unit / Math.sqrt(weight)),
    );
  };

  let logDensity = rough;
  let frame = climb(rough, guesses);
  if (seen.some(({ likeness }) => likeness)) {
    // What the likeness misses is nearly quadratic across the posterior, so a few passes over all rows restore it.
    const missed = (point: Vector): number =>
      sum(seen.map(({ at, likeness }) => (likeness ? at(paramsAt(point)) - likeness(paramsAt(point)) : 0)));
    const correction = quadraticThrough(missed, frame);
    logDensity = (point) => rough(point) + correction(point);
    frame = climb(logDensity, [frame.centre]);
  }
  const location = names.findIndex((name) => {
    const { role, end } = model.family.definition.parameters[name];
    return role === "location" && !end;
  });
  const landmarks = location < 0 ? [] : seen.flatMap((rows) => rows.landmarks ?? []);
  const suspects = landmarks.map((value) => frame.centre.with(location, value));
  return { names, axes, frame, suspects, paramsAt, logDensity, logJacobian };
}
