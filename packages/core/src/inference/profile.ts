import type { ParameterValues } from "../families/family.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import { findRoot } from "../numeric/roots.ts";
import { added, stretched } from "./information.ts";
import { simplexMinimum } from "./simplex.ts";
import { FARTHEST, type Surface } from "./surface.ts";

/** The ends of an interval. An open end is the end of the range, which may be infinite. */
export type Interval = [low: number, high: number];

/** A function of the parameters that an interval is wanted for. */
export interface Quantity {
  of(params: ParameterValues): number;
  readonly range: { readonly low: number; readonly high: number; toReal(value: number): number };
}

/** The deviances at which an interval ends, for regular parameters and for those against a wall. */
export interface Cutoffs {
  readonly regular: number;
  readonly wall: number;
}

/** How hard the search is pulled toward its target. Any strength finds a point on the profile. */
const PULL = 4;

/** An axis that the data hardly bounds is cut to a factor of e, so that a search can move along it. */
function shortened(axis: Vector, { relative }: Surface): Vector {
  const finite = axis.map((part) => (Number.isFinite(part) ? part : 1));
  return stretched(finite, 1 / Math.max(1, ...finite.map((part, at) => (relative[at] ? Math.abs(part) : 0))));
}

/**
 * The least and greatest value of a quantity among the parameters whose deviance is within the cutoff: its profile
 * likelihood interval. Whatever minimises deviance + (quantity − target)² is the best fit with that value of the
 * quantity, so moving the target traces the profile without solving for any one parameter.
 */
export function profileInterval(surface: Surface, information: Matrix, quantity: Quantity, cutoffs: Cutoffs): Interval {
  const axes = information.map((axis) => shortened(axis, surface));
  const origin = axes.map(() => 0);
  const offsets = (point: Vector): Vector => axes.reduce((total, axis, at) => added(total, axis, point[at]), origin);
  const deviance = (point: Vector): number => surface.deviance(offsets(point));
  const value = (point: Vector): number => quantity.of(surface.paramsAt(offsets(point)));
  const estimate = value(origin);
  const { range } = quantity;
  const toReal = Number.isFinite(range.toReal(estimate)) ? range.toReal : (x: number): number => x;
  const shift = (point: Vector): number => toReal(value(point)) - toReal(estimate);

  const slopes = axes.map((_, at) => {
    const probe = (length: number): number => shift(origin.map((_, other) => (other === at ? length : 0)));
    return (surface.ways[at] ? probe(0.5) * 8 : probe(0.5) - probe(-0.5)) || 0;
  });
  const spread = Math.hypot(...slopes);
  if (spread === 0) return [estimate, estimate];
  const wallShare = (Math.hypot(...slopes.filter((_, at) => surface.ways[at])) / spread) ** 2 || 0;
  const radius = Math.sqrt(cutoffs.regular + wallShare * (cutoffs.wall - cutoffs.regular));
  const excess = (point: Vector): number => Math.sqrt(Math.min(1e4, Math.max(0, deviance(point)))) - radius;

  const slid = (point: Vector, from: number, to: number): number => {
    const share = findRoot((trial) => excess(stretched(point, trial)), from, to, 1e-9);
    return Number.isNaN(share) ? share : value(stretched(point, share));
  };

  const end = (side: number): number => {
    let [inside, outside]: Vector[] = [origin, origin];
    let point: Vector = slopes.map((slope, at) =>
      surface.ways[at] ? +(side * slope > 0) : (side * slope) / spread || 0,
    );
    const excessAt = (target: number): number => {
      const cost = (trial: Vector): number => {
        const fall = deviance(trial);
        // The inverse sine tames quantities that grow exponentially, such as far quantiles.
        const total =
          fall < Infinity ? fall + PULL * (4 * Math.asinh(shift(trial) / spread / 4) - side * target) ** 2 : fall;
        return Number.isNaN(total) ? Infinity : total;
      };
      point = simplexMinimum(cost, cost(point) < cost(inside) ? point : inside, 0.4, 1e-6);
      const result = excess(point);
      if (result < 0) inside = point;
      else outside = point;
      return result;
    };
    for (let near = 0, below = -radius, far = 1.3 * radius; far < 500; far *= 1.5) {
      const above = excessAt(far);
      if (above >= 0) {
        findRoot(excessAt, near, far, 0.03, [below, above]);
        // The search ends only near the cutoff. Sliding onto it leaves an error of the second order.
        const ends = [slid(outside, 0, 1), slid(inside, 1, 1.5), value(inside)].filter((x) => !Number.isNaN(x));
        return side * Math.max(...ends.map((x) => side * x));
      }
      if (offsets(point).some((part, at) => surface.relative[at] && Math.abs(part) >= FARTHEST)) {
        const gone = Math.abs(shift(point)) > (range.low > -Infinity ? 0.99 * FARTHEST : 1e6 * spread);
        if (gone) return side < 0 ? range.low : range.high;
      }
      [near, below] = [far, above];
    }
    return Math.abs(shift(point)) > 1e6 * spread ? (side < 0 ? range.low : range.high) : value(point);
  };
  // A quantity that only walls can move may be unable to move one way.
  const stuck = (side: number): boolean =>
    slopes.every((slope, at) => (surface.ways[at] ? side * slope <= 0 : slope === 0));
  return [stuck(-1) ? estimate : Math.min(estimate, end(-1)), stuck(1) ? estimate : Math.max(estimate, end(1))];
}
