import { amount, figure, percent, rowCount } from "@densitas/io";
import type { CrossValidation, DecisionRule, FoldScores, TrainReport } from "@densitas/schemas";
import { type Lines, paragraphs, table, wrapped } from "./text.ts";

function lossText(loss: number): string {
  return loss > 0 && loss < 0.0005 ? "<0.001" : loss.toFixed(3);
}

function scoreCells(name: string, { accuracy, accuracySd, logLoss, logLossSd }: FoldScores): string[] {
  const spread = (sd: number | null, text: (sd: number) => string): string => (sd === null ? "" : `± ${text(sd)}`);
  return [
    name,
    percent(accuracy),
    spread(accuracySd, (sd) => (100 * sd).toFixed(1)),
    lossText(logLoss),
    spread(logLossSd, (sd) => sd.toFixed(3)),
  ];
}

function comparison(model: string, validation: CrossValidation): Lines {
  const { folds, baselines } = validation;
  const nameOf = (name: string): string => (name === "majority" ? "majority class" : `plain ${name}`);
  return [
    ...table([
      ["model", "accuracy", "", "log-loss", ""],
      scoreCells(model, validation),
      ...baselines.map((baseline) => scoreCells(nameOf(baseline.model), baseline)),
    ]),
    `  ${folds}-fold cross-validation; ± is the standard deviation between folds. A lower log-loss is better.`,
  ];
}

/** The answer: how well the model does on rows that it has not seen. */
function headline({ model, label, n, classes, crossValidation, detection, rule }: TrainReport): Lines {
  const trained = `${model} classifier of ${classes.length} classes, trained on ${rowCount(n)}`;
  if (!crossValidation) return wrapped(`${label}: ${trained}`);
  if (detection && rule.threshold) {
    const { power, falsePositiveRate } = detection;
    const found = `detects ${percent(power)} of held-out ${rule.threshold.positive} rows, at ${percent(falsePositiveRate)} false positives`;
    return [...wrapped(`${label}: ${found}`), ...wrapped(trained)];
  }
  return [...wrapped(`${label}: ${percent(crossValidation.accuracy)} right on held-out rows`), ...wrapped(trained)];
}

/** How decisions are made, where it is not simply for the most probable class. */
function ruleText({ costs, threshold, reject }: DecisionRule): Lines {
  return [
    costs && "Decides for the least expected cost under the cost table.",
    threshold &&
      `Decides ${threshold.positive} where its log likelihood ratio is above ${figure(threshold.logRatio, 4)}.`,
    reject && `Decides nothing where the best posterior is below ${reject}.`,
  ].filter((line) => typeof line === "string");
}

/** What the rule did with the held-out rows, where that differs from the table above. */
function ruleOutcome({ rule, crossValidation }: TrainReport): Lines {
  if (!crossValidation) return [];
  const { rejected, accuracy, expectedCost } = crossValidation.heldOut;
  return [
    ...(rule.reject
      ? [`Held out: ${percent(rejected)} of rows undecided, ${percent(accuracy)} of the rest right.`]
      : []),
    ...(rule.costs ? [`Held out: a mean cost of ${figure(expectedCost, 4)} for each decision.`] : []),
  ];
}

export function trainText(report: TrainReport): Lines {
  const { model, features, classes, counts, priors, rule, crossValidation } = report;
  const byClass = crossValidation?.heldOut.byClass;
  const shown =
    features.length > 40 ? [...features.slice(0, 30), `and ${amount(features.length - 30)} more`] : features;
  return paragraphs(
    headline(report),
    crossValidation && comparison(model, crossValidation),
    table([
      ["class", "rows", "prior", ...(byClass ? ["recall", "precision"] : [])],
      ...classes.map((name, index) => [
        name,
        amount(counts[index]),
        percent(priors[index]),
        ...(byClass ? [percent(byClass[index].recall), percent(byClass[index].precision)] : []),
      ]),
    ]),
    wrapped(`Features: ${shown.join(", ")}`),
    [...ruleText(rule), ...ruleOutcome(report)],
  );
}
