import { amount, figure, percent } from "@densitas/io";
import type { FitReport } from "@densitas/schemas";
import { estimateCells, filledTable, intervalHeading } from "./parameters.ts";
import { type Lines, paragraphs, wrapped } from "./text.ts";

type Bayes = NonNullable<FitReport["bayes"]>;

/** Longer lists are cut short; `--json` has them whole. */
const MOST_ROWS = 16;

function valueText(value: unknown): string {
  if (typeof value === "number")
    return figure(value, Math.abs(value) >= 1e4 ? Math.ceil(Math.log10(Math.abs(value))) + 2 : 5);
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Object.entries(value);
  if (entries.length > 4 || entries.some(([, item]) => Array.isArray(item)))
    return `(${amount(entries.length)} ${typeof entries[0][1] === "number" ? "numbers" : "rows"})`;
  return `[${entries.map(([name, item]) => `${Array.isArray(value) ? "" : `${name}: `}${valueText(item)}`).join(", ")}]`;
}

/** "gamma: shape=2, rate=1" */
function distributionText(kind: string, params: object = {}): string {
  const values = Object.entries(params).map(([name, value]) => `${name}=${valueText(value)}`);
  return `${kind}: ${values.join(", ")}`;
}

function estimatesText(report: FitReport, { estimates, mode }: Bayes): Lines {
  const rows = estimates.slice(0, MOST_ROWS).map(({ name, mean, interval, maximumLikelihood, priorShare }) => {
    const cell = (value: unknown): string => (typeof value === "number" ? estimateCells(value, interval)[0] : "");
    return [
      name,
      cell(mean),
      cell(mode[name]),
      estimateCells(mean, interval)[1],
      cell(maximumLikelihood),
      percent(priorShare),
    ];
  });
  const headings = [
    "parameter",
    "posterior mean",
    "mode",
    intervalHeading(report),
    "max. likelihood",
    "from the prior",
  ];
  const hidden = estimates.length - rows.length;
  return [
    ...(rows.length > 0 ? filledTable([headings, ...rows]) : []),
    ...(hidden > 0 ? [`  … and ${amount(hidden)} more, which --json gives`] : []),
  ];
}

/** The Bayesian estimates beside the maximum-likelihood ones, and how they came about. */
export function bayesText(report: FitReport, bayes: Bayes): Lines {
  const { priorKind, posteriorKind, predictive, weak } = bayes;
  const numeric = posteriorKind === "quadrature";
  const line = (label: string, text: string): Lines => wrapped(text, `  ${label.padEnd(12)}`, " ".repeat(14));
  return paragraphs(estimatesText(report, bayes), [
    ...line(weak ? "weak prior" : "prior", distributionText(priorKind, report.prior)),
    ...line("posterior", numeric ? "by quadrature" : distributionText(posteriorKind, report.posterior)),
    ...line(
      "predictive",
      numeric ? `${report.model}, averaged over the posterior` : distributionText(predictive.kind, predictive.params),
    ),
    ...line("evidence", `log p(data) = ${report.logEvidence?.toFixed(2)}`),
  ]);
}
