import type { Axis, Chart, FitReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { columnsOf, type Dataset } from "../data/dataset.ts";
import type { Failure } from "../engine/requests.ts";
import { Panel, Select, Slider, Toggles } from "../parts/controls.tsx";
import { ModelFields } from "../parts/model-fields.tsx";
import { errorOf } from "../parts/status.tsx";
import type { FitChoices } from "./use-fit.ts";

interface FitFormProps {
  readonly dataset: Dataset;
  readonly choices: FitChoices;
  readonly report?: FitReport;
  /** The main chart, whose axis tells the sliders the scale of the data. */
  readonly chart?: Chart;
  readonly failure?: Failure;
  onChange(change: Partial<FitChoices>): void;
}

const ROLES = [
  ["weights", "Weights", "Weight 2 equals a repeated row."],
  ["censored", "Censored", "Yes where the true value lies above."],
  ["event", "Event", "The opposite of censored."],
  ["upper", "Upper end", "The value lies up to this."],
] as const;

/** What the engine chose for each option, where the report shows it. */
function foundIn({ params, prior }: FitReport): Record<string, unknown> {
  const count = (list: unknown): number | undefined => (Array.isArray(list) ? list.length : undefined);
  // A bandwidth on a transformed scale is not one that the user could give.
  const bandwidth = (params.transform ?? "none") === "none" ? params.bandwidth : undefined;
  return { ...params, bandwidth, prior, bins: count(params.counts), components: count(params.weights) };
}

function spreadOf({ domain: [low, high], format }: Axis): number {
  return format === "log" ? Math.sqrt(low * high) : (high - low) / 6;
}

export function FitForm({ dataset, choices, report, chart, failure, onChange }: FitFormProps): VNode {
  const { columns, settings, quantile } = choices;
  const usable = [...new Set([...columnsOf(dataset, "number", "category"), ...columns])];
  const [first, ...joint] = columns;
  const numeric = columnsOf(dataset, "number");
  const partners = numeric.includes(first) ? numeric.filter((name) => name !== first) : [];
  return (
    <form class="card side" aria-label="What to fit" onSubmit={(event) => event.preventDefault()}>
      <Select
        label="Column"
        value={first}
        choices={usable}
        error={errorOf(failure, "columns")}
        // A bandwidth, a range or a prior is in the units of its column.
        onChange={(name = first) =>
          onChange({ columns: [name], settings: { model: settings.model, method: settings.method } })
        }
      />
      {partners.length > 0 && (
        <Toggles
          label="Jointly with"
          choices={partners}
          chosen={joint}
          onChange={(others) => onChange({ columns: [first, ...others] })}
        />
      )}
      <ModelFields
        use="density"
        settings={settings}
        found={report?.model === settings.model ? foundIn(report) : undefined}
        spread={chart?.kind === "layers" ? spreadOf(chart.x) : undefined}
        failure={failure}
        onChange={(next) => onChange({ settings: next })}
      />
      {joint.length === 0 && (
        <Slider
          label="Quantile"
          value={quantile}
          rest={0.5}
          placeholder="none"
          span={{ min: 0.001, max: 0.999 }}
          error={errorOf(failure, "quantiles")}
          onChange={(p) => onChange({ quantile: p })}
        />
      )}
      <Panel needed={ROLES.some(([key]) => choices[key] !== undefined)}>
        <summary>Weights and censoring</summary>
        {ROLES.map(([key, label, hint]) => (
          <Select
            key={key}
            label={label}
            hint={hint}
            value={choices[key]}
            none="none"
            choices={usable.filter((name) => !columns.includes(name))}
            error={errorOf(failure, key)}
            onChange={(name) => onChange({ [key]: name })}
          />
        ))}
      </Panel>
    </form>
  );
}
