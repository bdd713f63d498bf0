import type { Decider, Sample } from "@densitas/core";
import { mostProbable, selectRows, variablesOf } from "@densitas/core/internal";
import type { Drawing } from "./picture.ts";

const MOST_FEATURES = 16;

/** Why the first row got its class: how far each feature moves the log odds. */
export function evidenceChart(decider: Decider, rows: Sample): Drawing {
  const row = selectRows(rows, Uint32Array.of(0));
  const posteriors = decider.posteriors(row);
  const label = decider.classes[decider.decide(posteriors)[0]] ?? decider.classes[mostProbable(posteriors)[0]];
  const evidence = decider.explain(row, [label]);
  const items = variablesOf(row.columns.length, row.variables).flatMap(({ name, categories }, index) => {
    const [[cell], [value]] = [row.columns[index], evidence[index]];
    if (Number.isNaN(cell) || Number.isNaN(value)) return [];
    // A feature that rules a class out has infinite evidence.
    return {
      name: `${name} = ${categories?.[cell] ?? Number(cell.toPrecision(7))}`,
      value: Math.max(-1000, Math.min(1000, value)),
    };
  });
  if (items.length === 0) return undefined;
  return {
    kind: "balance",
    title: `The evidence for ${label}`,
    caption: "How far the log odds of this row fall when a feature is integrated out.",
    label: "change in log odds",
    items: items.sort((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, MOST_FEATURES),
    positive: { name: `for ${label}`, color: decider.classes.indexOf(label) },
    negative: { name: `against ${label}` },
  };
}
