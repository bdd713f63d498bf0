import { amount, figure, percent, rowCount } from "@densitas/io";
import type { FoldScores, TrainReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { Figures, Table } from "../parts/table.tsx";

/** What was trained, and how it does on held-out rows under its decision rule. */
export function TrainAnswer({
  report: { label, model, classes, n, features, crossValidation },
}: {
  report: TrainReport;
}): VNode {
  const heldOut = crossValidation?.heldOut;
  const figures: [string, string][] = heldOut
    ? [
        ["held-out accuracy", percent(heldOut.accuracy)],
        ["log-loss", figure(heldOut.logLoss, 3)],
      ]
    : [];
  if (heldOut?.rejected) figures.push(["rejected", percent(heldOut.rejected)]);
  if (heldOut?.expectedCost !== undefined) figures.push(["cost of a decision", figure(heldOut.expectedCost, 3)]);
  return (
    <header class="answer">
      <h2>
        {label}: {model === "auto" ? "the default" : model} classifier
      </h2>
      <p>
        {amount(classes.length)} classes, from {amount(features.length)}{" "}
        {features.length === 1 ? "feature" : "features"} of {rowCount(n)}.
      </p>
      <Figures figures={figures} />
    </header>
  );
}

function scoreRow(name: string, { accuracy, accuracySd, logLoss, logLossSd }: FoldScores): (string | VNode)[] {
  const spread = (mean: string, sd: string): VNode => (
    <>
      {mean} <small class="spread">± {sd}</small>
    </>
  );
  return [name, spread(percent(accuracy), percent(accuracySd)), spread(figure(logLoss, 3), figure(logLossSd, 2))];
}

/** The cross-validated figures beside those of the plain models, and for each class. */
export function Comparison({ report: { model, crossValidation } }: { report: TrainReport }): VNode | null {
  if (!crossValidation) return null;
  const { baselines, folds, heldOut } = crossValidation;
  return (
    <section class="card">
      <h3>Cross-validated comparison</h3>
      <Table
        label="Comparison"
        head={["model", "accuracy", "log-loss"]}
        rows={[scoreRow(model, crossValidation), ...baselines.map((each) => scoreRow(each.model, each))]}
        marked={0}
      />
      <small>Mean and spread over {folds} folds. Lower log-loss means better probabilities.</small>
      <Table
        label="Classes"
        head={["class", "precision", "recall"]}
        rows={heldOut.byClass
          .slice(0, 100)
          .map(({ label, precision, recall }) => [label, percent(precision), percent(recall)])}
      />
    </section>
  );
}
