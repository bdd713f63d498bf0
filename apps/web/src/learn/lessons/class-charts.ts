import type { Distribution } from "@densitas/core";
import { heightAxis, pointsAlong } from "@densitas/engine";
import type { Axis, Chart, Layer } from "@densitas/schemas";
import { BLUE, curve, GREEN, keepingLast, ORANGE, PINK, rug } from "../drawing.ts";
import {
  chancesOf,
  classesOf,
  limitsOf,
  type Outcome,
  RULES,
  type State,
  type Stretches,
  saysB,
} from "./two-classes.ts";

export const MEANS: Axis = { label: "mean of B", domain: [0.2, 6] };

function boundariesOf(stretches: Stretches): number[] {
  return stretches.flatMap(({ from, to }) => [from, to]);
}

/** The weighted densities with the boundary of a rule: of the truth, and of the samples. */
export function boundaryCharts(
  { mean, sd, prior, rule }: State,
  { samples, estimated }: { samples: Float64Array[]; estimated: Distribution[] },
  [ideal, learned]: readonly Outcome[],
): Chart[] {
  const x: Axis = { label: "x", domain: [Math.min(-4, mean - 3 * sd), Math.max(4, mean + 3.5 * sd)] };
  const curves = (classes: readonly Distribution[]): ReturnType<typeof curve>[] =>
    classes.map((density, color) =>
      curve(density, x, { name: "AB"[color], color, style: "filled" }, color ? prior : 1 - prior),
    );
  const [truths, fits] = [classesOf(mean, sd), estimated].map(curves);
  const y = heightAxis(
    "prior × density",
    [...truths, ...fits].flatMap((line) => line.y),
  );
  const shown = (at: number): number => Math.max(x.domain[0], Math.min(x.domain[1], at));
  const band = ({ stretches }: Outcome): Layer => ({
    kind: "bars",
    name: "says B",
    color: ORANGE,
    left: stretches.map(({ from }) => shown(from)),
    right: stretches.map(({ to }) => shown(to)),
    y: stretches.map(() => 0.05 * y.domain[1]),
  });
  const boundary = (name: string, color: number, { stretches }: Outcome): Layer => ({
    kind: "rule",
    name,
    color,
    axis: "x",
    at: boundariesOf(stretches).filter((at) => at === shown(at)),
  });
  const best = boundary("true boundary", GREEN, ideal);
  return [
    {
      kind: "layers",
      id: "known",
      title: `From the true densities: ${rule}`,
      caption: "The area that both curves cover is the Bayes error. The rule of least error changes where they cross.",
      x,
      y,
      layers: [...truths, band(ideal), best],
    },
    {
      kind: "layers",
      id: "estimated",
      title: `From estimated densities: ${rule}`,
      caption: "A normal is fitted to the sample of each class, and the same rule takes those for the truth.",
      x,
      y,
      layers: [
        ...fits,
        band(learned),
        best,
        boundary("estimated", PINK, learned),
        ...samples.map((values, color) => rug(values, y, { color })),
      ],
    },
  ];
}

const limitsAlong = keepingLast((sd: number, prior: number) =>
  pointsAlong(MEANS, 13).map((mean) => limitsOf(classesOf(mean, sd), prior)),
);

/** The Bayes error and its bounds, as the classes move apart. */
export function boundsChart({ mean, sd, prior }: State): Chart {
  const [x, limits] = [pointsAlong(MEANS, 13), limitsAlong(sd, prior)];
  const along = (name: keyof (typeof limits)[number]): number[] => limits.map((each) => each[name]);
  return {
    kind: "layers",
    id: "bounds",
    title: "The Bayes error and its bounds",
    caption:
      "Chernoff's bound is never the looser one, but both can lie far above. The upright line marks your mean of B.",
    x: MEANS,
    y: { label: "error", domain: [Math.min(...along("error")) / 1.5, 0.6], format: "log" },
    layers: [
      { kind: "rule", axis: "x", at: [mean] },
      { kind: "line", name: "Bayes error", color: GREEN, x, y: along("error") },
      { kind: "line", name: "Chernoff", color: PINK, x, y: along("chernoff") },
      { kind: "line", name: "Bhattacharyya", color: BLUE, style: "dashed", x, y: along("bhattacharyya") },
    ],
  };
}

/** The false alarms and finds of thresholds on the likelihood ratio, spread over the ratios that values really have. */
const rocOf = keepingLast((mean: number, sd: number): number[][] => {
  const classes = classesOf(mean, sd);
  const steps = pointsAlong({ label: "sds from the mean", domain: [-2.8, 2.8] }, 13);
  return classes
    .flatMap((density) => steps.map((step) => density.mean + step * Math.sqrt(density.variance)))
    .map((x) => classes[1].logDensity(x) - classes[0].logDensity(x))
    .map((logRatio) => chancesOf(classes, saysB(classes, { threshold: { positive: 1, logRatio } })));
});

/** Every threshold, with the three that the rules choose. */
export function rocChart({ mean, sd }: State, outcomes: readonly Outcome[]): Chart {
  const chosen = outcomes.map(({ falseAlarms, misses }) => [falseAlarms, 1 - misses]);
  const points = [[0, 0], ...rocOf(mean, sd), ...chosen, [1, 1]].sort((a, b) => a[0] + a[1] - b[0] - b[1]);
  return {
    kind: "layers",
    id: "roc",
    title: "One curve, three rules",
    caption: "Each threshold t is a point on this ROC curve. No rule of any kind lies above it.",
    x: { label: "false alarms: A called B", domain: [-0.02, 1.02], format: "percent" },
    y: { label: "B found", domain: [-0.03, 1.03], format: "percent" },
    layers: [
      { kind: "line", x: points.map(([x]) => x), y: points.map(([, y]) => y) },
      ...chosen.map(([x, y], at): Layer => ({ kind: "points", name: RULES[at], color: GREEN + at, x: [x], y: [y] })),
    ],
  };
}
