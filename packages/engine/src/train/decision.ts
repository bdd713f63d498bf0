import { type Classifier, type Decider, DensitasError, type Note, withRule } from "@densitas/core";
import { errorAt, listed, nameFinder, quoted, range } from "@densitas/core/internal";
import type { ClassPriors, DecisionRule, Job, Label } from "@densitas/schemas";
import type { JobContext } from "../context.ts";
import { growingCoder } from "../tables/categories.ts";
import { readRows } from "../tables/read-rows.ts";

/** The index of the class that the user named in an option or a table. */
export function findClass(classes: readonly Label[], name: string, where: string): number {
  const index = nameFinder(classes.map(String))(name);
  if (index >= 0) return index;
  throw new DensitasError(
    "invalid-label",
    `${where} names ${quoted(name)}, but the classes are ${listed(classes.map(quoted))}`,
  );
}

/** One value for each class, from values by name that must cover every class once. */
function byClass<Value>(
  classes: readonly Label[],
  named: readonly (readonly [string, Value])[],
  where: string,
): Value[] {
  const values = new Map<number, Value>();
  for (const [name, value] of named) {
    const index = findClass(classes, name, where);
    if (values.has(index)) throw new DensitasError("invalid-label", `${where} names ${quoted(name)} twice`);
    values.set(index, value);
  }
  const absent = classes.filter((_, index) => !values.has(index));
  if (absent.length > 0)
    throw new DensitasError("invalid-label", `${where} lacks the class ${listed(absent.map(quoted))}`);
  return classes.map((_, index) => values.get(index) as Value);
}

/** The priors that the user gave, in the order of the classes. */
export function priorsFor(classes: readonly Label[], given: ClassPriors): number[] {
  if (given === "equal") return classes.map(() => 1);
  return byClass(
    classes,
    given.map(({ label, prior }) => [label, prior]),
    "--class-priors",
  );
}

async function readCosts(name: string, classes: readonly Label[], context: JobContext): Promise<DecisionRule["costs"]> {
  const table = await context.openTable(name, { header: true });
  const coder = growingCoder(table.columns[0].name);
  const sources = table.columns.map((column, index) => ({ index, name: column.name })).slice(1);
  if (sources.length === 0)
    throw new DensitasError("shape-mismatch", `${name} needs the true class, then a column for each decision`);
  const rows: [string, number[]][] = [];
  for await (const { sample, extras } of readRows(table, {
    sources,
    extras: [{ index: 0, name: table.columns[0].name, coder }],
  })) {
    for (const row of range(sample.size)) {
      const costs = sample.columns.map((column) => column[row]);
      const empty = costs.findIndex(Number.isNaN);
      if (empty >= 0) throw errorAt(sample, row, empty, "not-a-number", `the cost is missing in ${name}`);
      rows.push([coder.categories[extras[0][row]] ?? "", costs]);
    }
    if (rows.length > classes.length) break;
  }
  const find = nameFinder(classes.map(String));
  return {
    decisions: sources.map((source) => classes[find(source.name)] ?? source.name),
    table: byClass(classes, rows, name),
  };
}

/** The classifier under the priors, costs and reject threshold of a job, which replace any that it has. */
export async function applyDecisionOptions(
  model: Classifier | Decider,
  { classPriors, costs, reject }: Pick<Job<"train">, "classPriors" | "costs" | "reject">,
  context: JobContext,
): Promise<Decider> {
  const saved = "rule" in model ? model.rule : {};
  const choice = costs === undefined ? saved : { costs: await readCosts(costs, model.classes, context) };
  const weighted = classPriors ? model.withPriors(priorsFor(model.classes, classPriors)) : model;
  return withRule(weighted, { ...choice, reject: reject ?? saved.reject });
}

/** Names the classes that a cost table leaves without a decision, as a slip in its header would. */
export function decisionNotes({ classes, rule }: Decider): Note[] {
  const decisions = rule.costs?.decisions ?? classes;
  const absent = classes.filter((label) => !decisions.includes(label));
  const message = `The cost table has no column for ${listed(absent.map(quoted))}, so that is never the decision. Its decisions are ${listed(decisions.map(quoted))}.`;
  return absent.length > 0 ? [{ code: "undecidable-class", message }] : [];
}
