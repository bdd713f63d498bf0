import { figure, percent } from "@densitas/io";
import type { FitReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { Table } from "../parts/table.tsx";

/** A longer list, such as a histogram's edges, is left to the model file. */
const MOST_VALUES = 12;

export function intervalText(interval: readonly number[] | undefined): string {
  return interval ? `${figure(interval[0], 4)} to ${figure(interval[1], 4)}` : "";
}

function valueText(value: unknown): string {
  if (typeof value !== "object" || value === null) return typeof value === "number" ? figure(value) : String(value);
  const items = Array.isArray(value)
    ? value.map((item) => (Array.isArray(item) ? `(${valueText(item)})` : valueText(item)))
    : Object.entries(value).map(([name, item]) => `${name} ${valueText(item)}`);
  return items.length > MOST_VALUES
    ? `${items.slice(0, MOST_VALUES).join(", ")}, … (${items.length} in all)`
    : items.join(", ");
}

function Parameters({ params, intervals, standardErrors, fixed, level, bayes }: FitReport): VNode {
  const interval = `${figure(100 * level)}% interval`;
  if (bayes) {
    const rows = bayes.estimates.map((each) => [
      each.name,
      figure(each.mean),
      intervalText(each.interval),
      figure(each.maximumLikelihood),
      percent(each.priorShare),
    ]);
    return (
      <Table
        label="Parameters"
        head={["parameter", "posterior mean", interval, "max. likelihood", "from the prior"]}
        rows={rows}
      />
    );
  }
  const rows = Object.entries(params).map(([name, value]) => [
    name,
    <span key={name} class={typeof value === "number" ? undefined : "wraps"}>
      {valueText(value)}
    </span>,
    ...(intervals
      ? [fixed?.includes(name) ? "fixed" : intervalText(intervals[name]), figure(standardErrors?.[name], 3)]
      : []),
  ]);
  return (
    <Table
      label="Parameters"
      head={["parameter", "estimate", ...(intervals ? [interval, "std. error"] : [])]}
      rows={rows}
    />
  );
}

function Tests({ goodnessOfFit }: FitReport): VNode | null {
  if (!goodnessOfFit) return null;
  const { ks, ad, chiSquared } = goodnessOfFit;
  const tests = Object.entries({ "Kolmogorov-Smirnov": ks, "Anderson-Darling": ad, "chi-squared": chiSquared });
  const rows = tests.flatMap(([name, test]) =>
    test ? [[name, figure(test.statistic, 3), figure(test.pValue, 2)]] : [],
  );
  return <Table label="Tests of fit" head={["test of fit", "statistic", "p-value"]} rows={rows} />;
}

/** The parameters with their intervals, and the tests of fit. */
export function Estimates({ report }: { report: FitReport }): VNode {
  const { logLikelihood, aic, bic, logEvidence } = report;
  const criteria = Object.entries({ "Log-likelihood": logLikelihood, AIC: aic, BIC: bic, "Log evidence": logEvidence });
  return (
    <section class="card">
      <h3>Estimates</h3>
      <div class="grid tables">
        <Parameters {...report} />
        <Tests {...report} />
      </div>
      <small>
        {criteria.flatMap(([name, value]) => (value === undefined ? [] : `${name} ${figure(value, 6)}`)).join(" · ")}
      </small>
    </section>
  );
}
