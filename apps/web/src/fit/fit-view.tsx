import { amount, figure, rowCount } from "@densitas/io";
import type { FitReport, JobInput } from "@densitas/schemas";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { columnsOf, type Dataset, stem } from "../data/dataset.ts";
import { useJob } from "../engine/use-engine.ts";
import { ChartCard, ChartGrid } from "../parts/chart.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { Figures } from "../parts/table.tsx";
import { download } from "../takeaway/download.ts";
import { Takeaway } from "../takeaway/takeaway.tsx";
import { Estimates, intervalText } from "./estimates.tsx";
import { type FitChoices, FitForm } from "./fit-form.tsx";
import { Ranking } from "./ranking.tsx";

/** Choices that have stood this long are no longer being dragged. */
const SETTLING_MILLISECONDS = 250;
const VERDICTS = { fits: "It fits", doubtful: "The fit is doubtful", misfit: "It does not fit" };

/** The value as it was when it last stood still. */
function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function jobOf({ file, read }: Dataset, { quantile, ...choices }: FitChoices): JobInput & { command: "fit" } {
  return {
    command: "fit",
    data: file.name,
    read,
    ...choices,
    quantiles: quantile === undefined || choices.columns.length > 1 ? [] : [quantile],
  };
}

function Answer({
  report,
  verdict,
  chosen,
}: {
  report: FitReport;
  verdict?: keyof typeof VERDICTS;
  chosen: boolean;
}): VNode {
  const { columns, title, n, censored, quantiles = [], level } = report;
  const rows = rowCount(n) + (censored ? `, ${amount(censored)} of them censored` : "");
  return (
    <header class="answer">
      <h2>
        {columns.join(", ")}: {title}
      </h2>
      <p>
        {verdict && <span class={`badge ${verdict}`}>{VERDICTS[verdict]}</span>}{" "}
        {chosen ? "The best model for" : "Fitted to"} {rows}.
      </p>
      <Figures
        figures={quantiles.map(({ p, value, interval }) => [
          `${figure(100 * p)}% quantile`,
          figure(value),
          interval && `${figure(100 * level)}% interval ${intervalText(interval)}`,
        ])}
      />
    </header>
  );
}

/** Which distribution some columns follow. */
export function FitView({ dataset }: { dataset: Dataset }): VNode {
  const [choices, setChoices] = useState<FitChoices>({
    columns: [...columnsOf(dataset, "number"), ...columnsOf(dataset, "category")].slice(0, 1),
    settings: { model: "auto" },
  });
  const files = [dataset.file];
  const ranked = useJob<FitReport>({
    job: jobOf(dataset, { ...choices, settings: { model: "auto" }, quantile: undefined }),
    files,
  });
  const plain = choices.settings.model === "auto" && choices.quantile === undefined;
  // While a slider moves, only the fit and its main picture follow; the rest comes once it stands still.
  const moving = useSettled(choices) !== choices;
  const settings = choices.settings.model === "auto" ? ranked.value?.report.ranking?.[0].settings : choices.settings;
  const job = jobOf(dataset, { ...choices, settings: settings ?? choices.settings });
  const quick = { job: { ...job, diagnostics: false }, pictures: { only: ["density", "cdf", "contours"] } };
  const own = useJob<FitReport>(plain ? undefined : { files, ...(moving ? quick : { job }) });
  const run = plain ? ranked : own;
  const answer = run.value ?? ranked.value;

  const [saving, setSaving] = useState(false);
  const saved = useJob(
    saving ? { job: { ...job, diagnostics: false }, files, pictures: { only: [] }, withModel: true } : undefined,
  );
  useEffect(() => {
    if (!saving || saved.busy) return;
    if (saved.value?.model && !saved.failure && !saved.cancelled)
      download(`${stem(dataset.file)}-density.json`, saved.value.model);
    setSaving(false);
  }, [saved.busy]);

  const [main, ...others] = answer?.charts ?? [];
  const report = answer?.report;
  return (
    <div class="workspace">
      <FitForm
        dataset={dataset}
        choices={choices}
        report={run.value?.report}
        failure={run.failure}
        onChange={(change) => setChoices({ ...choices, ...change })}
      />
      <div class="results" aria-busy={run.busy || (moving && !plain)}>
        <Status run={saving ? saved : run} />
        {report && (
          <div class={run.failure || run.cancelled ? "stack stale" : "stack"}>
            <Answer
              report={report}
              verdict={report.goodnessOfFit?.verdict}
              chosen={choices.settings.model === "auto"}
            />
            <div class="lead">
              {main && <ChartCard chart={main} />}
              {ranked.value?.report.ranking && (
                <Ranking
                  report={ranked.value.report}
                  settings={choices.settings}
                  onPick={(next) => setChoices({ ...choices, settings: next })}
                />
              )}
            </div>
            <Estimates report={report} />
            <Notes notes={report.notes} />
            <ChartGrid charts={others} />
            <Takeaway job={jobOf(dataset, choices)}>
              <button type="button" onClick={() => setSaving(true)}>
                Download the model
              </button>
            </Takeaway>
          </div>
        )}
      </div>
    </div>
  );
}
