import { percent } from "@densitas/io";
import { short } from "../drawing.ts";
import type { Lesson } from "../lesson.ts";
import { SEED } from "../state.ts";
import { boundaryCharts, boundsChart, MEANS, rocChart } from "./class-charts.ts";
import {
  classesOf,
  limitsOf,
  type Outcome,
  outcomeOf,
  RULES,
  type State,
  type Stretches,
  testOf,
  trainingOf,
} from "./two-classes.ts";

function stretchText({ from, to }: Stretches[number]): string {
  if (from === -Infinity) return to === Infinity ? "always" : `x < ${short(to)}`;
  return to === Infinity ? `x > ${short(from)}` : `${short(from)} < x < ${short(to)}`;
}

function rowOf(name: string, { stretches, falseAlarms, misses, error, risk }: Outcome): string[] {
  const where = stretches.map(stretchText).join(" or ") || "never";
  return [name, where, ...[falseAlarms, misses, error].map((share) => percent(share)), short(risk)];
}

/** Two normal classes: boundaries, the Bayes error and its bounds, costs, and the Neyman-Pearson test. */
export const classesLesson: Lesson<State> = {
  name: "classes",
  title: "Deciding between two classes",
  paragraphs: [
    "Class A is the standard normal, and class B is yours to move. Saying whichever is more probable makes the fewest errors. What remains is the Bayes error, which no classifier can beat; a boundary from estimated densities can only come near it. The Chernoff and Bhattacharyya bounds cap it, and for normal classes need no integral.",
    "All three rules here say B where the likelihood ratio passes a threshold t. For the least error, t comes from the priors. Costs shift it towards the cheaper mistake. Neyman-Pearson needs neither: it fixes the rate of false alarms, and finds as many of B as that allows.",
  ],
  prompts: [
    [
      "Make B rare, and the rule of least error misses most of it. Raise the cost of a miss until nine in ten are found.",
      { rule: "least cost", prior: 0.05, cost: 1 },
    ],
    [
      "With five values a class, draw new samples and watch the boundary wander. Then widen B: why does a second boundary appear?",
      { n: 5 },
    ],
  ],
  controls: {
    rule: { label: "Rule", start: "least error", choices: RULES },
    mean: { label: "Mean of B", start: 2, span: { min: MEANS.domain[0], max: MEANS.domain[1] } },
    sd: { label: "Sd of B", start: 1, span: { min: 0.3, max: 3, log: true } },
    prior: { label: "Prior P(B)", start: 0.4, span: { min: 0.01, max: 0.99 } },
    cost: {
      label: "Cost of a miss c",
      hint: "A false alarm costs 1",
      start: 5,
      span: { min: 0.02, max: 50, log: true },
    },
    rate: {
      label: "False alarms α",
      hint: "For Neyman-Pearson",
      start: 0.02,
      span: { min: 0.001, max: 0.5, log: true },
    },
    n: { label: "Class size n", start: 15, span: { min: 3, max: 1000, log: true, whole: true } },
    seed: SEED,
  },
  show(state) {
    const { mean, sd, prior, cost, rate, rule } = state;
    const { error, chernoff, beta, bhattacharyya } = limitsOf(classesOf(mean, sd), prior);
    const training = trainingOf(state);
    const outcomes = RULES.map((each) => outcomeOf(state, each));
    const [ideal, learned] = [outcomes[RULES.indexOf(rule)], outcomeOf(state, rule, training.estimated)];
    const odds = (1 - prior) / prior;
    return {
      figures: [
        ["Bayes error", percent(error), "the least that any rule makes"],
        ["Chernoff bound", percent(chernoff), `at β = ${beta.toFixed(2)}`],
        ["Bhattacharyya bound", percent(bhattacharyya), "at β = 0.50"],
        ["Error of the estimated rule", percent(learned.error), `the true rule errs ${percent(ideal.error)}`],
      ],
      charts: [...boundaryCharts(state, training, [ideal, learned]), boundsChart(state), rocChart(state, outcomes)],
      table: {
        label: "How each rule does on the true classes",
        head: ["Rule", "Says B where", "False alarms", "Misses", "Error", "Expected cost"],
        rows: [...outcomes.map((outcome, at) => rowOf(RULES[at], outcome)), rowOf(`${rule}, estimated`, learned)],
        marked: RULES.indexOf(rule),
      },
      formulas: [
        ["Every rule says B where", "Λ(x) = \\frac{p(x|B)}{p(x|A)} > t"],
        ["For the least error", "t = \\frac{P(A)}{P(B)}", `= ${short(odds)}`],
        ["For the least cost", "t = \\frac{P(A)}{c P(B)}", `= ${short(odds / cost)}`],
        ["For Neyman-Pearson", "P(Λ(x) > t | A) = α", `at t = ${short(Math.exp(testOf(mean, sd, rate).logRatio))}`],
        ["The Bayes error", "∫ \\min(P(A) p(x|A), P(B) p(x|B)) d x", `= ${short(error)}`],
        [
          "A bound for any β from 0 to 1: Chernoff takes the best, Bhattacharyya ½",
          "∫ {(P(A) p(x|A))}^β {(P(B) p(x|B))}^{1−β} d x",
          `= ${short(chernoff)} and ${short(bhattacharyya)}`,
        ],
      ],
    };
  },
};
