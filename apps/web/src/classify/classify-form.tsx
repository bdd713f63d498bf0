import type { Settings, TrainReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { columnsOf, type Dataset } from "../data/dataset.ts";
import type { Failure } from "../engine/requests.ts";
import { Select, Toggles } from "../parts/controls.tsx";
import { ModelFields } from "../parts/model-fields.tsx";
import { errorOf } from "../parts/status.tsx";
import { DecisionFields, type Decisions } from "./decisions.tsx";

/** What the user has entered. */
export interface ClassifyChoices {
  readonly label?: string;
  /** Until the user picks some, the engine takes every usable one. */
  readonly features?: string[];
  readonly weights?: string;
  readonly settings: Settings;
  readonly decisions?: Decisions;
}

interface ClassifyFormProps {
  readonly dataset: Dataset;
  readonly choices: ClassifyChoices;
  readonly report?: TrainReport;
  readonly failure?: Failure;
  onChange(change: Partial<ClassifyChoices>): void;
}

export function ClassifyForm({ dataset, choices, report, failure, onChange }: ClassifyFormProps): VNode {
  const { label, settings, decisions = {} } = choices;
  const usable = columnsOf(dataset, "number", "category");
  const offered = usable.filter((name) => name !== label && name !== choices.weights);
  const current = report?.label === label ? report : undefined;
  return (
    <form class="card side" aria-label="What to classify" onSubmit={(event) => event.preventDefault()}>
      <Select
        label="Label"
        value={label}
        choices={usable}
        none={label === undefined ? "choose a column" : undefined}
        error={errorOf(failure, "label")}
        onChange={(name) => onChange({ label: name, features: undefined, decisions: undefined })}
      />
      <Toggles
        label="Features"
        choices={offered}
        chosen={choices.features ?? current?.features ?? offered}
        error={errorOf(failure, "features")}
        onChange={(features) => onChange({ features })}
      />
      <ModelFields
        use="classifier"
        settings={settings}
        failure={failure}
        onChange={(next) => onChange({ settings: next })}
      />
      <Select
        label="Weights"
        value={choices.weights}
        none="none"
        choices={columnsOf(dataset, "number").filter((name) => name !== label)}
        onChange={(weights) => onChange({ weights, features: choices.features?.filter((name) => name !== weights) })}
      />
      {current && (
        <DecisionFields
          report={current}
          decisions={decisions}
          failure={failure}
          onChange={(next) => onChange({ decisions: next })}
        />
      )}
    </form>
  );
}
