import { bayes, credibleInterval, type Density, type Distribution, type Marginal, mle, normal } from "@densitas/core";
import { heightAxis } from "@densitas/engine";
import { percent } from "@densitas/io";
import type { Axis, Chart } from "@densitas/schemas";
import { BLUE, curve, GREEN, ORANGE, rug, short, sizesAlong } from "../drawing.ts";
import type { Lesson } from "../lesson.ts";
import { SEED } from "../state.ts";

type State = Record<"n" | "priorMean" | "priorSd" | "sd" | "seed", number>;

const TRUE_MEAN = 2;
const SIZES: Axis = { label: "sample size n", domain: [1, 1000], format: "log" };

/** Both estimates of a normal mean. */
interface Estimates {
  readonly values: Float64Array;
  /** The normal at the maximum-likelihood mean. */
  readonly plugIn: Distribution;
  readonly prior: Marginal;
  readonly posterior: Marginal;
  readonly predictive: Density;
  readonly priorShare: number;
}

/** The estimates after any number of values. A larger sample continues the smaller ones. */
export function estimatesOf({ priorMean, priorSd, sd, seed }: Omit<State, "n">): (n: number) => Estimates {
  const all = normal({ mean: TRUE_MEAN, sd }).draw(SIZES.domain[1], seed);
  const bayesian = bayes(normal, { fix: { sd }, prior: { mean: priorMean, sd: priorSd } });
  return (n) => {
    const values = all.subarray(0, n);
    const fit = bayesian.fit(values);
    return {
      values,
      plugIn: mle(normal, { fix: { sd } }).fit(values).model,
      prior: fit.prior.marginals().mean,
      posterior: fit.posterior.marginals().mean,
      predictive: fit.model,
      priorShare: fit.priorShares().mean,
    };
  };
}

function beliefChart({ prior, posterior, plugIn }: Estimates): Chart {
  const places = [-6, 6, plugIn.mean, ...credibleInterval(posterior, 0.99)];
  const x: Axis = { label: "the mean μ", domain: [Math.min(...places), Math.max(...places)] };
  // The posterior can be narrower than a step of the whole axis.
  const near: Axis = { ...x, domain: credibleInterval(posterior, 1 - 1e-6) };
  const after = curve(posterior, near, { name: "posterior", color: BLUE, style: "filled" });
  return {
    kind: "layers",
    id: "belief",
    title: "What is believed about the mean",
    caption: "The posterior lies between the prior and the sample mean, and is narrower than the prior.",
    x,
    y: heightAxis("density", after.y),
    layers: [
      curve(prior, x, { name: "prior", color: GREEN }),
      after,
      { kind: "rule", name: "maximum likelihood", color: ORANGE, axis: "x", at: [plugIn.mean] },
      { kind: "rule", name: "truth", axis: "x", at: [TRUE_MEAN] },
    ],
  };
}

function predictiveChart({ values, plugIn, predictive }: Estimates, sd: number): Chart {
  const reach = 4 + 3 * sd;
  const x: Axis = { label: "a new value x", domain: [-reach, reach] };
  const truth = curve(normal({ mean: TRUE_MEAN, sd }), x, { name: "truth", style: "dashed" });
  const y = heightAxis("density", truth.y);
  return {
    kind: "layers",
    id: "predictive",
    title: "What is expected of a new value",
    caption: "Maximum likelihood takes its estimate for the truth. The predictive is wider by what is still unknown.",
    x,
    y,
    layers: [
      curve(predictive, x, { name: "predictive", color: BLUE, style: "filled" }),
      curve(plugIn, x, { name: "maximum likelihood", color: ORANGE }),
      truth,
      rug(values, y, { name: "sample" }),
    ],
  };
}

function growthCharts(after: (n: number) => Estimates, n: number): Chart[] {
  const x = [...new Set([...sizesAlong(SIZES, 50), n])].sort((a, b) => a - b);
  const path = x.map(after);
  const means = path.map(({ plugIn }) => plugIn.mean);
  const intervals = path.map(({ posterior }) => credibleInterval(posterior));
  const [low, high] = [0, 1].map((end) => intervals.map((interval) => interval[end]));
  const heights = [...low, ...high, ...means, TRUE_MEAN];
  const now = { kind: "rule", axis: "x", at: [n] } as const;
  return [
    {
      kind: "layers",
      id: "growth",
      title: "Both estimates as the sample grows",
      caption: `They meet at the true mean, ${TRUE_MEAN}. The upright line marks your n.`,
      x: SIZES,
      y: { label: "estimate of μ", domain: [Math.min(...heights) - 0.3, Math.max(...heights) + 0.3] },
      layers: [
        now,
        { kind: "line", name: "maximum likelihood", color: ORANGE, x, y: means },
        { kind: "line", name: "posterior mean", color: BLUE, x, y: path.map(({ posterior }) => posterior.mean) },
        { kind: "line", name: "95% credible", color: BLUE, style: "dashed", x, y: low },
        { kind: "line", color: BLUE, style: "dashed", x, y: high },
      ],
    },
    {
      kind: "layers",
      id: "share",
      title: "The prior's share of the estimate",
      caption: "It is one half when the sample has as many values as the prior is worth, σ₀² / σ₁².",
      x: SIZES,
      y: { label: "share", domain: [0, 1], format: "percent" },
      layers: [now, { kind: "line", color: GREEN, style: "filled", x, y: path.map(({ priorShare }) => priorShare) }],
    },
  ];
}

/** Maximum likelihood against Bayes, for a normal mean with a known standard deviation. */
export const bayesLesson: Lesson<State> = {
  name: "bayes",
  title: "Maximum likelihood against Bayes",
  paragraphs: [
    "Values come from a normal with a known standard deviation σ₀ and an unknown mean μ. Maximum likelihood answers with one number, the sample mean. Bayes starts from a prior, a normal belief about μ, and the sample turns it into a posterior.",
    "The posterior mean is a weighted average of the prior mean and the sample mean. To predict a new value, Bayes averages over every μ that is still plausible. As n grows, the prior's share fades and the two methods agree.",
  ],
  prompts: [
    [
      "Start from a prior that is confident and wrong. How many values does it take to bring its share under 10%?",
      { n: 1, priorMean: -3, priorSd: 0.4 },
    ],
    [
      "With a good prior and two noisy values, draw new samples. Which estimate jumps about more?",
      { n: 2, priorMean: 1.5, priorSd: 1, sd: 3 },
    ],
  ],
  controls: {
    n: { label: "Sample size n", start: 4, span: { min: 1, max: SIZES.domain[1], log: true, whole: true } },
    priorMean: { label: "Prior mean μ₁", start: -1, span: { min: -4, max: 4 } },
    priorSd: { label: "Prior sd σ₁", hint: "How far off it may be", start: 1, span: { min: 0.1, max: 10, log: true } },
    sd: { label: "Known sd σ₀", hint: "The noise in each value", start: 2, span: { min: 0.5, max: 4 } },
    seed: SEED,
  },
  show(state) {
    const after = estimatesOf(state);
    const now = after(state.n);
    const { plugIn, posterior, priorShare } = now;
    const spread = (now.predictive as Distribution).variance;
    return {
      figures: [
        ["Maximum likelihood", short(plugIn.mean), `the true mean is ${TRUE_MEAN}`],
        ["Posterior mean", short(posterior.mean), `95%: ${credibleInterval(posterior).map(short).join(" to ")}`],
        ["The prior's share", percent(priorShare), "of the posterior mean"],
        ["Predictive sd", short(Math.sqrt(spread)), `against σ₀ = ${short(state.sd)}`],
      ],
      charts: [beliefChart(now), predictiveChart(now, state.sd), ...growthCharts(after, state.n)],
      formulas: [
        ["The model and the prior", 'x ∼ N(μ, σ_0^2) "  and  " μ ∼ N(μ_1, σ_1^2)'],
        ["Maximum likelihood", "\\bar x = \\frac 1 n ∑_{i=1}^n x_i", `= ${short(plugIn.mean)}`],
        [
          "The posterior mean",
          "μ_n = \\frac{n σ_1^2 \\bar x + σ_0^2 μ_1}{n σ_1^2 + σ_0^2}",
          `= ${short(posterior.mean)}`,
        ],
        ["The posterior variance", "σ_n^2 = \\frac{σ_1^2 σ_0^2}{n σ_1^2 + σ_0^2}", `= ${short(posterior.variance)}`],
        ["The prior's share", "\\frac{σ_0^2}{n σ_1^2 + σ_0^2}", `= ${short(priorShare)}`],
        ["The predictive", "x ∼ N(μ_n, σ_0^2 + σ_n^2)", `= N(${short(posterior.mean)}, ${short(spread)})`],
      ],
    };
  },
};
