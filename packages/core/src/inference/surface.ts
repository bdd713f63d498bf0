import type { Family, ParameterValues } from "../families/family.ts";
import { RANGES } from "../families/parameters.ts";
import type { Vector } from "../numeric/matrix.ts";

/** A fit of a family, and the likelihood that it maximises. */
export interface Peak {
  readonly family: Family;
  readonly params: ParameterValues;
  /** The names of the parameters that were estimated. */
  readonly free: readonly string[];
  /** The weight of the rows, less those that are open on one side. */
  readonly events: number;
  /** −Infinity where the parameters are out of range. */
  logLikelihood(params: ParameterValues): number;
}

/** The likelihood around its maximum, with one unbounded coordinate for each free parameter and 0 at the fit. */
export interface Surface {
  /** 0 for a regular parameter; ±1 for one that rests against a wall and can move only that way. */
  readonly ways: readonly number[];
  /** Whether the coordinate is a logarithm or a logit, and so has no units. */
  readonly relative: readonly boolean[];
  /** How much a deviance may be off by rounding. */
  readonly noise: number;
  paramsAt(offsets: Vector): ParameterValues;
  /** Twice the fall of the log-likelihood from its maximum. */
  deviance(offsets: Vector): number;
}

/** A logarithm or logit that has moved this far has reached the end of its range. */
export const FARTHEST = 30;

/** The surface of a fit. A wall is an end of the support that touches the data, or an end of a parameter's range. */
export function surfaceOf({ family, params, free, events, logLikelihood }: Peak): Surface {
  const top = logLikelihood(params);
  const ways = free.map((name) => {
    const { range, end } = family.definition.parameters[name];
    const value = params[name];
    if (value === RANGES[range].low || value === RANGES[range].high) return value === RANGES[range].low ? 1 : -1;
    if (!end) return 0;
    const outward = end === "upper" ? 1 : -1;
    const inside = value - outward * Math.max(Math.abs(value) * 2 * Number.EPSILON, 1e-300);
    return logLikelihood({ ...params, [name]: inside }) > -Infinity ? 0 : outward;
  });
  const ranges = free.map((name) => RANGES[family.definition.parameters[name].range]);
  const relative = ranges.map(({ low, toReal }, at) => low > -Infinity && Number.isFinite(toReal(params[free[at]])));
  const paramsAt = (offsets: Vector): ParameterValues => {
    const moved = { ...params };
    free.forEach((name, at) => {
      // Against a wall the deviance rises in a straight line, so the square root of the move takes the offset's place.
      const move = ways[at] === 0 ? offsets[at] : ways[at] * offsets[at] ** 2;
      if (!relative[at]) moved[name] += move;
      else if (move !== 0) {
        moved[name] = ranges[at].fromReal(
          ranges[at].toReal(params[name]) + Math.max(-FARTHEST, Math.min(FARTHEST, move)),
        );
      }
    });
    return moved;
  };
  return {
    ways,
    relative,
    noise: 1e-15 * (Math.abs(top) + events),
    paramsAt,
    deviance(offsets) {
      const deviance = 2 * (top - logLikelihood(paramsAt(offsets)));
      return Number.isNaN(deviance) ? Infinity : deviance;
    },
  };
}
