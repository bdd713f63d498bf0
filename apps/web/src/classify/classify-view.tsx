import type { JobInput, Settings, TrainReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { columnsOf, type Dataset, stem } from "../data/dataset.ts";
import { useKept } from "../data/use-kept.ts";
import { userFile } from "../engine/requests.ts";
import { useJob } from "../engine/use-engine.ts";
import { useMoving } from "../engine/use-moving.ts";
import { ChartCard, ChartGrid } from "../parts/chart.tsx";
import { Select, Toggles } from "../parts/controls.tsx";
import { ModelFields } from "../parts/model-fields.tsx";
import { errorOf, Notes, Status } from "../parts/status.tsx";
import { download } from "../takeaway/download.ts";
import { Takeaway } from "../takeaway/takeaway.tsx";
import { UseModel } from "../use/use-model.tsx";
import { Comparison, TrainAnswer } from "./comparison.tsx";
import { DecisionFields, type Decisions, decisionOptions, decisionsFor } from "./decisions.tsx";

interface Choices {
  readonly label?: string;
  /** Until the user picks some, the engine takes every usable one. */
  readonly features?: string[];
  readonly weights?: string;
  readonly settings: Settings;
  readonly decisions?: Decisions;
}

function likelyLabel(dataset: Dataset): string | undefined {
  const named = columnsOf(dataset, "number", "category").find((name) => /^(class|label|target|outcome)$/i.test(name));
  return named ?? columnsOf(dataset, "category")[0];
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
  const [entered, enter] = useKept<Choices>(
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
  const { label, settings } = choices;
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
  const charts = (full.current?.charts ?? []).map(
    (chart) => run.value?.charts.find(({ id }) => id === chart.id) ?? chart,
  );
  const modelFile = useMemo(() => model && userFile(`${stem(file)}-classifier.json`, model), [model]);

  const change = (part: Partial<Choices>): void => {
    enter({ ...entered, ...part });
    if ("label" in part || "features" in part) setAxes(undefined);
  };
  const usable = columnsOf(dataset, "number", "category");
  const numeric = columnsOf(dataset, "number").filter((name) => report?.features.includes(name));
  const [main, ...others] = charts;
  const shown =
    axes ??
    (main?.id === "regions" && main.kind === "layers"
      ? [main.x.label, main.y.label].filter((name) => numeric.includes(name))
      : []);
  return (
    <div class="workspace">
      <form class="card side" aria-label="What to classify" onSubmit={(event) => event.preventDefault()}>
        <Select
          label="Label"
          value={label}
          choices={usable}
          none={label === undefined ? "choose a column" : undefined}
          error={errorOf(run.failure, "label")}
          onChange={(name) => change({ label: name, features: undefined, decisions: undefined })}
        />
        <Toggles
          label="Features"
          choices={usable.filter((name) => name !== label && name !== choices.weights)}
          chosen={choices.features ?? report?.features ?? []}
          error={errorOf(run.failure, "features")}
          onChange={(features) => change({ features })}
        />
        <ModelFields
          use="classifier"
          settings={settings}
          autoHint="A blend, chosen and tempered on held-out rows."
          failure={run.failure}
          onChange={(next) => change({ settings: next })}
        />
        <Select
          label="Weights"
          value={choices.weights}
          none="none"
          choices={columnsOf(dataset, "number").filter((name) => name !== label)}
          onChange={(weights) => change({ weights, features: choices.features?.filter((name) => name !== weights) })}
        />
        {report && report.label === label && (
          <DecisionFields
            report={report}
            decisions={decisions}
            failure={run.failure}
            onChange={(next) => change({ decisions: next })}
          />
        )}
      </form>
      <div class="results" aria-busy={run.busy || moving}>
        <Status run={run} />
        {!job && <p class="notice">Choose the column that holds each row's class.</p>}
        {job && report && modelFile && (
          <div class={run.failure || run.cancelled ? "stack stale" : "stack"}>
            <TrainAnswer report={report} />
            <div class="lead">
              {main && (
                <ChartCard chart={main}>
                  {shown.length > 0 && numeric.length > 1 && (
                    <div class="row">
                      <Select
                        label="Across"
                        value={shown[0]}
                        choices={numeric}
                        onChange={(x = shown[0]) => setAxes(x === shown[1] ? shown.toReversed() : shown.with(0, x))}
                      />
                      <Select
                        label="Up"
                        value={shown[1]}
                        none="posterior"
                        choices={numeric.filter((name) => name !== shown[0])}
                        onChange={(y) => setAxes(y ? [shown[0], y] : [shown[0]])}
                      />
                    </div>
                  )}
                </ChartCard>
              )}
              <Comparison report={report} />
            </div>
            <Notes notes={report.notes} />
            <UseModel file={modelFile} start={firstRow} missing={read.missing} />
            <ChartGrid charts={others} />
            <Takeaway job={{ ...job, ...options } as JobInput} files={files}>
              <button
                type="button"
                disabled={run.busy || moving || run.cancelled || run.failure !== undefined}
                onClick={() => download(modelFile.name, modelFile.blob)}
              >
                Download the model
              </button>
            </Takeaway>
          </div>
        )}
      </div>
    </div>
  );
}
