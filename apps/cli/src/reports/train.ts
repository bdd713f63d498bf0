import type { TrainReport } from "@densitas/schemas";
import { ruleText } from "./rule.ts";
import { amount, type Lines, paragraphs, percent, rowCount, table, wrapped } from "./text.ts";

export function trainText({ model, label, features, n, classes, counts, priors, rule }: TrainReport): Lines {
  return paragraphs(
    [`${label}: a ${model} classifier of ${classes.length} classes, trained on ${rowCount(n)}`],
    table([
      ["class", "rows", "prior"],
      ...classes.map((name, index) => [name, amount(counts[index]), percent(priors[index])]),
    ]),
    wrapped(`Features: ${features.join(", ")}`),
    ruleText(rule),
  );
}
