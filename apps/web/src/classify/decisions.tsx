import { csvText } from "@densitas/io";
import type { TrainReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { type DecisionOptions, type Failure, type UserFile, userFile } from "../engine/requests.ts";
import { NumberInput, Problem, Slider } from "../parts/controls.tsx";
import { errorOf } from "../parts/status.tsx";
import { Table } from "../parts/table.tsx";

/** The priors, costs and reject threshold that the user has entered, for these classes. */
export interface Decisions {
  readonly classes?: readonly string[];
  readonly priors?: readonly number[];
  /** A row for each true class, a column for each decision. */
  readonly costs?: readonly (readonly number[])[];
  readonly reject?: number;
}

/** With more classes, a form of priors and costs would be longer than it is useful. */
const MOST_CLASSES = 30;
/** With more, that form starts folded. */
const FEW_CLASSES = 5;

/** Those of the decisions that apply to these classes: priors and costs hold only for the ones they were entered for. */
export function decisionsFor(classes: readonly string[] | undefined, given: Decisions = {}): Decisions {
  return JSON.stringify(given.classes) === JSON.stringify(classes) ? given : { reject: given.reject };
}

/** The decisions as options of a job, with the cost table as a file. */
export function decisionOptions(
  { classes = [], priors, costs, reject }: Decisions,
  costFileName: string,
): {
  options: DecisionOptions;
  costFile?: UserFile;
} {
  const columns = costs && [
    { name: "true class", cells: classes },
    ...classes.map((name, at) => ({ name, cells: Float64Array.from(costs, (row) => row[at]) })),
  ];
  const costFile =
    columns && userFile(costFileName, csvText({ size: classes.length, fields: [{ columns }] }, { header: true }));
  const classPriors = priors?.map((prior, at) => ({ label: classes[at], prior }));
  return { options: { classPriors, costs: costFile?.name, reject }, costFile };
}

interface DecisionFieldsProps {
  readonly report: TrainReport;
  readonly decisions: Decisions;
  readonly failure?: Failure;
  onChange(decisions: Decisions): void;
}

/** Sets one prior, and scales the others to make up the rest. */
function withPrior(priors: readonly number[], at: number, prior: number): number[] {
  const rest = 1 - priors[at];
  const share = (each: number): number => (rest > 0 ? each / rest : 1 / (priors.length - 1));
  return priors.map((each, index) => (index === at ? prior : Number(((1 - prior) * share(each)).toPrecision(3))));
}

export function DecisionFields({ report, decisions, failure, onChange }: DecisionFieldsProps): VNode {
  const { classes } = report;
  const priors = decisions.priors ?? report.priors.map((prior) => Number(prior.toPrecision(3)));
  const costs = decisions.costs ?? classes.map((_, row) => classes.map((_, column) => Number(row !== column)));
  const change = (part: Decisions): void => onChange({ ...decisions, classes, ...part });
  const costError = errorOf(failure, "costs", "classPriors");
  const costRows = classes.map((name, row) => [
    name,
    ...classes.map((decision, column) => (
      <NumberInput
        key={decision}
        aria-label={`Cost of deciding ${decision} for ${name}`}
        value={costs[row][column]}
        onChange={(cost = 0) => change({ costs: costs.with(row, costs[row].with(column, cost)) })}
      />
    )),
  ]);
  return (
    <fieldset class="group">
      <legend>Decisions</legend>
      <Slider
        label="Reject below"
        hint="Decide nothing where the best posterior is less."
        value={decisions.reject}
        placeholder="never"
        span={{ min: 0, max: 1 }}
        error={errorOf(failure, "reject")}
        onChange={(reject) => change({ reject })}
      />
      {classes.length <= MOST_CLASSES && (
        <details open={classes.length <= FEW_CLASSES}>
          <summary>Priors and costs</summary>
          {classes.map((name, at) => (
            <Slider
              key={name}
              label={`Prior of ${name}`}
              value={priors[at]}
              span={{ min: 0.005, max: 0.995 }}
              onChange={(prior) => prior !== undefined && change({ priors: withPrior(priors, at, prior) })}
            />
          ))}
          <div class="field costs">
            <span>Cost of each decision</span>
            <Table label="Costs" head={["truth", ...classes]} rows={costRows} />
            {costError && <Problem message={costError} />}
          </div>
        </details>
      )}
      <button
        type="button"
        disabled={!decisions.classes && decisions.reject === undefined}
        onClick={() => onChange({})}
      >
        Reset the decisions
      </button>
    </fieldset>
  );
}
