import type { BayesFit, Family } from "@densitas/core";
import { likelihoodOf, RANGES, thinnedInRuns, unlessRefused } from "@densitas/core/internal";
import type { Axis, FitReport, Layer } from "@densitas/schemas";
import type { Fitted } from "../fit/fitted.ts";
import { gridOver, heightAxis, paddedAxis, pointsAlong } from "./axes.ts";
import type { Drawing } from "./picture.ts";

type Values = Readonly<Record<string, number>>;

const CELLS = 48;
const CONFIDENCES = [0.99, 0.95, 0.8, 0.5];

function logLikelihoodOf(family: Family, { summary, cells, sample }: Fitted): ((params: Values) => number) | undefined {
  const { sufficient, conflict } = family.definition;
  if (!summary || !sufficient) return sample && likelihoodOf(family, thinnedInRuns(cells ?? sample)).at;
  return (params) =>
    (conflict?.(params) ? undefined : unlessRefused(() => sufficient.maximize(summary, params).logLikelihood)) ??
    -Infinity;
}

/** A little more than the parameter's interval, inside its range. An open end stops at a few times the estimate. */
function parameterAxis(family: Family, name: string, estimate: number, interval: readonly number[]): Axis {
  const { low, high } = RANGES[family.definition.parameters[name].range];
  const [from, to] = [Math.max(interval[0], -1e300), Number.isFinite(interval[1]) ? interval[1] : 5 * estimate];
  const margin = 0.45 * (to - from);
  return {
    label: name,
    domain: [Math.max(from - margin, (from + 3 * low) / 4), Math.min(to + margin, (to + 3 * high) / 4)],
  };
}

/**
 * The axis of y / x, where the likelihood is a ridge along their fixed ratio that is too thin for the grid, as that of
 * a gamma of large shape is. Otherwise undefined.
 */
function ratioAxis(x: Axis, y: Axis, best: Values, fall: (values: Values) => number): Axis | undefined {
  const [span, ratio] = [y.domain[1] - y.domain[0], best[y.label] / best[x.label]];
  let reach = span / 8;
  const beyond = (distance: number): boolean => fall({ [y.label]: best[y.label] + distance }) < -6;
  const further = (best[x.label] + x.domain[1]) / 2;
  if (!(ratio > 0 && beyond(reach) && fall({ [x.label]: further, [y.label]: ratio * further }) > -6)) return undefined;
  while (beyond(reach / 1.5)) reach /= 1.5;
  const margin = reach / best[x.label];
  return { label: `${y.label} / ${x.label}`, domain: [ratio - margin, ratio + margin] };
}

/** The log-likelihood around its maximum: a curve for one free parameter, contours of the last two for more. */
export function likelihoodChart(
  family: Family,
  fitted: Fitted,
  intervals: NonNullable<FitReport["intervals"]>,
): Drawing {
  const at = logLikelihoodOf(family, fitted);
  const best = fitted.fit.model.params as Values;
  const names = Object.keys(intervals).slice(-2);
  if (!at || names.length === 0) return undefined;
  const peak = at(best);
  const fall = (values: Values): number => Math.max(-50, at({ ...best, ...values }) - peak);
  const [x, y] = names.map((name) => parameterAxis(family, name, best[name], intervals[name]));
  const shared = { kind: "layers", title: "The likelihood around its maximum", x } as const;
  if (!y) {
    const along = pointsAlong(x, 200);
    return {
      ...shared,
      caption: "The sharper the peak, the surer the estimate.",
      y: { label: "log-likelihood below the maximum", domain: [-6, 0.3] },
      layers: [
        { kind: "line", color: 0, x: along, y: along.map((value) => fall({ [x.label]: value })) },
        { kind: "rule", name: "interval", axis: "x", at: intervals[x.label].filter(Number.isFinite) },
        { kind: "points", name: "maximum", color: 4, x: [best[x.label]], y: [0] },
      ],
    };
  }
  const ratio = ratioAxis(x, y, best, fall);
  const unitAt = (value: number): number => (ratio ? value : 1);
  const [across, up] = gridOver(x, ratio ?? y, CELLS, CELLS);
  const values = Array.from(across, (value, cell) => fall({ [x.label]: value, [y.label]: up[cell] * unitAt(value) }));
  const held = Object.keys(intervals)
    .slice(0, -2)
    .map((name) => `, with ${name} at its estimate`);
  return {
    ...shared,
    caption: `Approximate 50, 80, 95 and 99% regions of the parameters${held.join("")}.`,
    y: ratio ?? y,
    layers: [
      // With two parameters, the region of confidence c reaches down to log(1 − c).
      {
        kind: "contours",
        color: 0,
        grid: { width: CELLS, height: CELLS, values },
        levels: CONFIDENCES.map((share) => Math.log1p(-share)),
      },
      { kind: "points", name: "maximum", color: 4, x: [best[x.label]], y: [best[y.label] / unitAt(best[x.label])] },
    ],
  };
}

/** What was believed about one parameter before the data, and after. */
export function beliefChart({ prior, posterior }: BayesFit, key: string, name: string, maximum?: number): Drawing {
  const [before, after] = [prior.marginals()[key], posterior.marginals()[key]];
  const [low, high] = [after.quantile(0.002), after.quantile(0.995)];
  // The prior's bulk is taken in where that leaves the posterior in view.
  const [reach, bulk] = [2 * (high - low), before ? [before.quantile(0.1), before.quantile(0.9)] : []];
  const x = paddedAxis(name, [
    Math.max(low - reach, Math.min(low, ...bulk)),
    Math.min(high + reach, Math.max(high, ...bulk)),
  ]);
  const along = pointsAlong(x);
  const heights = (marginal: typeof after): number[] => along.map((value) => Math.exp(marginal.logDensity(value)));
  const layers: Layer[] = [{ kind: "line", name: "posterior", color: 0, x: along, y: heights(after), style: "filled" }];
  if (before) layers.unshift({ kind: "line", name: "prior", color: 1, x: along, y: heights(before), style: "dashed" });
  if (maximum !== undefined) layers.push({ kind: "rule", name: "maximum likelihood", axis: "x", at: [maximum] });
  return {
    kind: "layers",
    title: `Prior and posterior of ${name}`,
    caption: "The data moves the belief from the prior to the posterior. A weak prior lies almost flat.",
    x,
    y: heightAxis("density", heights(after)),
    layers,
  };
}
