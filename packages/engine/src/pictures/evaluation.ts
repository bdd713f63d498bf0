import type { Evaluation } from "@densitas/core";
import type { Axis, Layer } from "@densitas/schemas";
import type { Drawing, Picture } from "./picture.ts";

const DIAGONAL: Layer = { kind: "line", x: [0, 1], y: [0, 1], style: "dashed" };
/** With more classes, only those with the least ROC area are drawn. */
const MOST_CURVES = 7;
const MOST_CONFUSED = 100;

function shareAxis(label: string, top = 1): Axis {
  return { label, domain: [-0.02 * top, 1.025 * top], format: "percent" };
}

function confusionChart({ classes, decisions, confusion }: Evaluation, rows: string): Drawing {
  if (decisions.length > MOST_CONFUSED) return undefined;
  return {
    kind: "matrix",
    title: "Confusion matrix",
    caption: `Counts of ${rows}. Those off the diagonal are errors.`,
    rows: { label: "true class", names: classes },
    columns: { label: "decision", names: decisions },
    counts: confusion,
  };
}

function rocChart({ roc, classes }: Evaluation, rows: string): Drawing {
  if (roc.length === 0) return undefined;
  const worst = roc.toSorted((a, b) => a.area - b.area).slice(0, MOST_CURVES);
  const lines = roc
    .filter((curve) => worst.includes(curve))
    .map(
      ({ label, area, falsePositiveRates, truePositiveRates }, index): Layer => ({
        kind: "line",
        name: `${label} ${area.toFixed(3)}`,
        color: worst.length < roc.length ? index : classes.indexOf(label),
        x: falsePositiveRates,
        y: truePositiveRates,
      }),
    );
  return {
    kind: "layers",
    title: "ROC curves",
    caption: `${worst.length < roc.length ? "The hardest classes" : "Each class"} against the rest, with the area under the curve, on ${rows}.`,
    x: shareAxis("false-positive rate"),
    y: shareAxis("true-positive rate"),
    layers: [DIAGONAL, ...lines],
  };
}

function calibrationChart({ calibration: { bins } }: Evaluation, rows: string): Drawing {
  const [x, y] = [bins.map((bin) => bin.confidence), bins.map((bin) => bin.accuracy)];
  const total = bins.reduce((sum, bin) => sum + bin.n, 0);
  const tenths = x.map((confidence) => Math.min(9, Math.floor(10 * confidence)) / 10);
  return {
    kind: "layers",
    title: "Calibration",
    caption: `Honest probabilities lie on the diagonal; points with few rows stray by chance. On ${rows}.`,
    x: shareAxis("best posterior"),
    y: shareAxis("share"),
    layers: [
      {
        kind: "bars",
        name: "share of rows",
        left: tenths,
        right: tenths.map((left) => left + 0.1),
        y: bins.map((bin) => bin.n / total),
      },
      DIAGONAL,
      { kind: "line", color: 0, x, y },
      { kind: "points", name: "share that was right", color: 0, x, y },
    ],
  };
}

function rejectionChart({ rejection, rejected }: Evaluation, rows: string): Drawing {
  const y = rejection.map(({ error }) => error);
  const layers: Layer[] = [{ kind: "line", color: 0, x: rejection.map((point) => point.rejected), y, style: "filled" }];
  const faultless = rejection.find(({ error }) => error === 0)?.rejected ?? 1;
  if (rejected > 0) layers.push({ kind: "rule", name: "the reject threshold", axis: "x", at: [rejected] });
  return {
    kind: "layers",
    title: "Error against reject rate",
    caption: `The error that is left when the least certain rows are not decided, on ${rows}.`,
    x: shareAxis("rows rejected", Math.min(1, Math.max(0.1, 1.3 * faultless, 1.3 * rejected))),
    y: shareAxis("error on the rest", 1.1 * Math.max(...y) || 0.01),
    layers,
  };
}

/** The pictures of an evaluation. `rows` says in words what was evaluated. */
export function evaluationPictures(evaluation: () => Evaluation, rows: string): Picture[] {
  return [
    ["confusion", () => confusionChart(evaluation(), rows)],
    ["roc", () => rocChart(evaluation(), rows)],
    ["calibration", () => calibrationChart(evaluation(), rows)],
    ["rejection", () => rejectionChart(evaluation(), rows)],
  ];
}
