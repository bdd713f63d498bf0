import type { Sample } from "../data/sample.ts";
import { logIntervalProbability } from "../likelihood/rows.ts";
import { range, sum } from "../numeric/arrays.ts";
import type { Vector } from "../numeric/matrix.ts";
import { standardNormalCdf } from "../numeric/standard-normal.ts";
import type { Peak, Surface } from "./surface.ts";

/** stepᵀ I step for a small step, where I is the information. */
export type Bend = (step: Vector) => number;

/** The longest step of a finite difference in a logarithm. */
const LONGEST_STEP = 0.01;

/** a + factor b */
export function added(a: Vector, b: Vector, factor = 1): number[] {
  return a.map((part, at) => part + factor * b[at]);
}

/** factor a */
export function stretched(a: Vector, factor: number): number[] {
  return a.map((part) => part * factor);
}

/** The observed information: the second difference of the log-likelihood. */
export function observedBend({ deviance }: Surface): Bend {
  return (step) => (deviance(step) + deviance(stretched(step, -1))) / 2;
}

/**
 * The information where the likelihood has a kink, and so no second derivative: the sum of squared scores. Its expected
 * value is taken by quadrature, unless rows are censored.
 */
export function scoreBend({ family, params, events }: Peak, { paramsAt }: Surface, sample: Sample): Bend {
  const nodes = Float64Array.from(range(600), (node) => (node - 299.5) / 50);
  const masses = nodes.map((z) => Math.exp(-(z ** 2) / 2));
  const [model, mass] = [family(params), sum(masses)];
  const points = nodes.map((z) => model.quantile(standardNormalCdf(z)));
  const ideal = { columns: [points], size: points.length, weights: masses.map((part) => (part * events) / mass) };
  const rows: Sample = sample.upper ? sample : ideal;
  const {
    columns: [lower],
    upper = lower,
    weights,
  } = rows;
  const terms = (step: Vector): Float64Array => {
    const formulas = family.definition.formulas(paramsAt(step));
    const between = logIntervalProbability(formulas);
    return lower.map((low, row) => (low === upper[row] ? formulas.logDensity(low) : between(low, upper[row])));
  };
  return (step) => {
    const [ahead, behind] = [terms(step), terms(stretched(step, -1))];
    return sum(ahead.map((term, row) => (weights?.[row] ?? 1) * ((term - behind[row]) / 2) ** 2));
  };
}

/** The deviance that the information alone implies: the squared length of the offsets, measured along the axes. */
export function quadraticDeviance(axes: readonly Vector[]): Surface["deviance"] {
  return (offsets) => {
    let [rest, total] = [offsets, 0];
    // No axis moves a later parameter than its own.
    for (let at = axes.length - 1; at >= 0; at--) {
      const length = rest[at] / axes[at][at];
      [rest, total] = [added(rest, axes[at], -length), total + length ** 2];
    }
    return total;
  };
}

/**
 * Moves of one standard error that are independent of each other, so that the covariance is Σ axis axisᵀ. Each is made
 * conjugate to the earlier ones and measured anew, which keeps the digits that inverting a matrix of nearly dependent
 * parameters would lose. An axis against a wall has length 1 in deviance. A flat axis is not finite.
 */
export function informationAxes({ free, params }: Peak, surface: Surface, bend: Bend): number[][] {
  const { ways, relative, noise } = surface;
  // Steps are numbers that can be added to the parameters without rounding.
  const exact = (step: Vector): number[] =>
    step.map((part, at) => (relative[at] || ways[at] ? part : params[free[at]] + part - params[free[at]]));
  const sized = (direction: Vector, wanted: number, longest: number): number[] => {
    let step = direction;
    for (let count = 0; count < 200; count++) {
      const size = bend(exact(step));
      const room = longest / Math.max(...step.map((part, at) => (relative[at] ? Math.abs(part) : 0)));
      const factor = Math.min(room, size < Infinity ? Math.min(1e3, Math.sqrt(wanted / Math.max(size, 0))) : 0.03);
      if (factor > 0.7 && factor < 1.5) break;
      step = stretched(step, Math.max(1e-3, factor));
    }
    return exact(step);
  };
  const small = Math.max(4e-4, 1e6 * noise);
  const steps: { step: Vector; size: number }[] = [];
  return free.map((name, at) => {
    const start = free.map((_, other) =>
      other !== at ? 0 : relative[at] ? 1e-3 : Math.abs(params[name]) * 1e-3 || 1e-3,
    );
    let step = sized(start, ways[at] ? 0.1 : small, ways[at] ? Infinity : LONGEST_STEP);
    for (let pass = 0; pass < 8 && !ways[at] && steps.length > 0; pass++) {
      const before = bend(step);
      for (const earlier of steps) {
        const cross = (bend(added(step, earlier.step)) - bend(added(step, earlier.step, -1))) / 4;
        step = added(step, earlier.step, -cross / earlier.size);
      }
      const settled = bend(exact(step)) > 0.99 * before;
      step = sized(step, small, LONGEST_STEP);
      if (settled) break;
    }
    const size = bend(step);
    if (!ways[at] && size > 0 && size < Infinity) steps.push({ step, size });
    return step.map((part) => part && part / Math.sqrt(size));
  });
}
