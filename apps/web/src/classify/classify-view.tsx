import type { Chart, JobInput, TrainReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { columnsOf, type Dataset, stem } from "../data/dataset.ts";
import { useKept } from "../data/use-kept.ts";
import { userFile } from "../engine/requests.ts";
import { isCurrent, useJob } from "../engine/use-engine.ts";
import { newestCharts, useMoving } from "../engine/use-moving.ts";
import { ChartCard, ChartGrid } from "../parts/chart.tsx";
import { Select } from "../parts/controls.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { download } from "../takeaway/download.ts";
import { Takeaway } from "../takeaway/takeaway.tsx";
import { UseModel } from "../use/use-model.tsx";
import { type ClassifyChoices, ClassifyForm } from "./classify-form.tsx";
import { Comparison, TrainAnswer } from "./comparison.tsx";
import { decisionOptions, decisionsFor } from "./decisions.tsx";

function likelyLabel(dataset: Dataset): string | undefined {
  const named = columnsOf(dataset, "number", "category").find((name) => /^(class|label|target|outcome)$/i.test(name));
  return named ?? columnsOf(dataset, "category")[0];
}

interface AxisFieldsProps {
  readonly chart: Chart;
  /** Until the user picks some, they are the chart's own. */
  readonly axes?: string[];
  readonly numeric: readonly string[];
  onChange(axes: string[]): void;
}

/** Which features the decision regions are drawn over. */
function AxisFields({ chart, axes, numeric, onChange }: AxisFieldsProps): VNode | null {
  const drawn = chart.id === "regions" && chart.kind === "layers" ? [chart.x.label, chart.y.label] : [];
  const shown = axes ?? drawn.filter((name) => numeric.includes(name));
  if (shown.length === 0 || numeric.length < 2) return null;
  const [across, up] = shown;
  return (
    <div class="row">
      <Select
        label="Across"
        value={across}
        choices={numeric}
        onChange={(x = across) => onChange(x === up ? [up, across] : shown.with(0, x))}
      />
      <Select
        label="Up"
        value={up}
        none="posterior"
        choices={numeric.filter((name) => name !== across)}
        onChange={(y) => onChange(y ? [across, y] : [across])}
      />
    </div>
  );
}

/** Which class a row belongs to. */
export function ClassifyView({
  dataset,
  firstRow,
}: {
  dataset: Dataset;
  firstRow: ReadonlyMap<string, string>;
}): VNode {
  const { file, read } = dataset;
  const [entered, enter] = useKept<ClassifyChoices>(
    "classify",
    dataset,
    { label: likelyLabel(dataset), settings: { model: "auto" } },
    ({ label, features = [], weights }) => [label, ...features, weights],
  );
  const { decisions: given, ...choices } = entered;
  // Which decisions apply is known only once training has found the classes.
  const [classes, setClasses] = useState<readonly string[]>();
  const decisions = decisionsFor(classes, given);
  const [axes, setAxes] = useState<string[]>();
  const { label } = choices;
  const { options, costFile } = decisionOptions(decisions, `${stem(file)}-costs.csv`);
  const files = costFile ? [file, costFile] : [file];
  const job: JobInput | undefined =
    label === undefined ? undefined : { command: "train", data: file.name, read, ...choices, label };
  // While a decision is dragged, only the figures and the regions follow; the rest comes once it stands still.
  const moving = useMoving(given);
  const wanted = moving ? { pictures: { axes, only: ["regions"] } } : { pictures: { axes }, withModel: true };
  const run = useJob<TrainReport>("train", job && { job, files, decision: options, ...wanted });
  const full = useRef(run.value);
  if (run.value?.model) full.current = run.value;
  const [report, model] = [run.value?.report, full.current?.model];
  useLayoutEffect(() => setClasses(report?.classes), [JSON.stringify(report?.classes)]);
  const modelFile = useMemo(() => model && userFile(`${stem(file)}-classifier.json`, model), [model]);

  const change = (part: Partial<ClassifyChoices>): void => {
    enter({ ...entered, ...part });
    if ("label" in part || "features" in part) setAxes(undefined);
  };
  const outdated = moving || !isCurrent(run);
  const [main, ...others] = newestCharts(full.current, run.value);
  return (
    <div class="workspace">
      <ClassifyForm
        dataset={dataset}
        choices={{ ...choices, decisions }}
        report={report}
        failure={run.failure}
        onChange={change}
      />
      <div class="results" aria-busy={run.busy || moving}>
        <Status run={run} />
        {!job && <p class="notice">Choose the column that holds each row's class.</p>}
        {job && report && modelFile && (
          <div class={run.failure || run.cancelled ? "stack stale" : "stack"}>
            <TrainAnswer report={report} />
            <div class="lead">
              {main && (
                <ChartCard chart={main}>
                  <AxisFields
                    chart={main}
                    axes={axes}
                    numeric={columnsOf(dataset, "number").filter((name) => report.features.includes(name))}
                    onChange={setAxes}
                  />
                </ChartCard>
              )}
              <Comparison report={report} />
            </div>
            <Notes notes={report.notes} />
            <UseModel file={modelFile} start={firstRow} missing={read.missing} outdated={outdated} />
            <ChartGrid charts={others} />
            <Takeaway job={{ ...job, ...options } as JobInput} files={files}>
              <button type="button" disabled={outdated} onClick={() => download(modelFile.name, modelFile.blob)}>
                Download the model
              </button>
            </Takeaway>
          </div>
        )}
      </div>
    </div>
  );
}
