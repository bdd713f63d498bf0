import { amount, figure, percent, rowCount } from "@densitas/io";
import type { EvaluationReport, LikelihoodReport } from "@densitas/schemas";
import { type Lines, paragraphs, table } from "./text.ts";

/** Past this many decisions the confusion matrix is too wide for a terminal. */
const WIDEST_CONFUSION = 26;
const REJECTED_SHARES = [0, 0.01, 0.05, 0.1, 0.2, 0.5];

function headline({ n, accuracy, rejected, logLoss, brier, auc, expectedCost }: EvaluationReport): Lines {
  const decided = rejected > 0 ? `the decided rows; ${percent(rejected)} of ${rowCount(n)} rejected` : rowCount(n);
  const cost = expectedCost === undefined ? "" : `, cost ${figure(expectedCost, 4)} a decision`;
  return [
    `Accuracy ${percent(accuracy)} on ${decided}`,
    `Log-loss ${figure(logLoss, 4)}, Brier score ${figure(brier, 4)}, ROC area ${figure(auc, 4)}${cost}`,
  ];
}

function rejectionRows({ rejection }: EvaluationReport): string[][] {
  const points = new Set(REJECTED_SHARES.flatMap((share) => rejection.find(({ rejected }) => rejected >= share) ?? []));
  return [...points].map(({ threshold, rejected, error }) => [
    threshold > 0.9999 && threshold < 1 ? `1 - ${figure(1 - threshold, 2)}` : figure(threshold, 4),
    percent(rejected),
    percent(error),
  ]);
}

export function evaluationText(report: EvaluationReport): Lines {
  const { classes, decisions, confusion, byClass, roc, calibration } = report;
  const area = (label: string): number | undefined => roc.find((curve) => curve.label === label)?.area;
  return paragraphs(
    headline(report),
    table([
      ["class", "rows", "precision", "recall", "ROC area"],
      ...byClass.map(({ label, n, precision, recall }) => [
        label,
        amount(n),
        percent(precision),
        percent(recall),
        figure(area(label), 4),
      ]),
    ]),
    decisions.length <= WIDEST_CONFUSION && [
      "True class down, decision across",
      ...table([["", ...decisions], ...confusion.map((row, index) => [classes[index], ...row.map(amount)])]),
    ],
    [
      `Calibration: the best posterior is off by ${percent(calibration.error)} on average`,
      ...table(
        [
          ["it said", "was right", "rows"],
          ...calibration.bins.map((bin) => [percent(bin.confidence), percent(bin.accuracy), amount(bin.n)]),
        ],
        0,
      ),
    ],
    ["Error against reject rate", ...table([["--reject", "rejected", "error"], ...rejectionRows(report)], 0)],
  );
}

export function likelihoodText({ n, logLikelihood, logLoss }: LikelihoodReport): Lines {
  return [`Mean log density ${figure(-logLoss)} on ${rowCount(n)}; log-likelihood ${figure(logLikelihood, 7)}`];
}
