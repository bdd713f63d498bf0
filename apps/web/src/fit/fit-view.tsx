import { amount, figure, rowCount } from "@densitas/io";
import type { FitReport, Note } from "@densitas/schemas";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { columnsOf, type Dataset, stem } from "../data/dataset.ts";
import { useKept } from "../data/use-kept.ts";
import { isCurrent, useJob } from "../engine/use-engine.ts";
import { ChartCard, ChartGrid } from "../parts/chart.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { Figures } from "../parts/table.tsx";
import { download } from "../takeaway/download.ts";
import { Takeaway } from "../takeaway/takeaway.tsx";
import { Estimates, intervalText } from "./estimates.tsx";
import { FitForm } from "./fit-form.tsx";
import { Ranking } from "./ranking.tsx";
import { type FitChoices, useFit } from "./use-fit.ts";

/** Censoring that went unused can make the whole answer wrong, so its note stands right under that. */
function changesAnswer({ code }: Note): boolean {
  return code === "unused-censoring";
}

const VERDICTS = { fits: "It fits", doubtful: "The fit is doubtful", misfit: "It does not fit" };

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
  const [choices, setChoices] = useKept<FitChoices>(
    "fit",
    dataset,
    {
      columns: [...columnsOf(dataset, "number"), ...columnsOf(dataset, "category")].slice(0, 1),
      settings: { model: "auto" },
    },
    ({ columns, weights, censored, event, upper }) => [...columns, weights, censored, event, upper],
  );
  const { job, run, source, ranking, report, charts, moving } = useFit(dataset, choices);

  const [saving, setSaving] = useState(false);
  const saved = useJob(source[0], saving ? { ...source[1], pictures: { only: [] }, withModel: true } : undefined);
  useEffect(() => {
    if (!saving || saved.busy) return;
    if (saved.value?.model && isCurrent(saved)) download(`${stem(dataset.file)}-density.json`, saved.value.model);
    setSaving(false);
  }, [saved.busy]);

  if (choices.columns.length === 0)
    return <p class="notice">No column holds numbers or categories. Correct how the file is read, above.</p>;
  const [main, ...others] = charts;
  const ranked = ranking.failure ? undefined : ranking.value?.report;
  // Behind a picked model, the last ranking may be of other columns.
  const rankingLags = choices.settings.model !== "auto" && (ranking.busy || ranking.cancelled);
  return (
    <div class="workspace">
      <FitForm
        dataset={dataset}
        choices={choices}
        report={report}
        chart={main}
        failure={run.failure}
        onChange={(change) => setChoices({ ...choices, ...change })}
      />
      <div class="results" aria-busy={run.busy || moving}>
        <Status run={saving ? saved : rankingLags && isCurrent(run) ? ranking : run} />
        {report && (
          <div class={run.failure || run.cancelled ? "stack stale" : "stack"}>
            <Answer
              report={report}
              verdict={report.goodnessOfFit?.verdict}
              chosen={choices.settings.model === "auto"}
            />
            <Notes notes={report.notes.filter(changesAnswer)} />
            <div class="lead">
              {main && <ChartCard chart={main} />}
              {rankingLags && (
                <section class="card ranking" aria-busy={ranking.busy}>
                  <h3>Ranking by BIC</h3>
                  <small>{ranking.busy ? "The models are being ranked." : "The ranking was cancelled."}</small>
                </section>
              )}
              {!rankingLags && ranked?.ranking && (
                <Ranking
                  report={ranked}
                  settings={choices.settings}
                  onPick={(next) => setChoices({ ...choices, settings: next })}
                />
              )}
            </div>
            <Estimates report={report} />
            <Notes notes={report.notes.filter((note) => !changesAnswer(note))} />
            <ChartGrid charts={others} />
            <Takeaway job={job} files={[dataset.file]}>
              <button type="button" disabled={!isCurrent(run) || moving} onClick={() => setSaving(true)}>
                Download the model
              </button>
            </Takeaway>
          </div>
        )}
      </div>
    </div>
  );
}
