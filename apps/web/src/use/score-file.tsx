import { figure, rowCount } from "@densitas/io";
import type { RowsReport } from "@densitas/schemas";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { stem } from "../data/dataset.ts";
import type { ModelInUse, UserFile } from "../engine/requests.ts";
import { useJob } from "../engine/use-engine.ts";
import { FileButton } from "../parts/controls.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { Table } from "../parts/table.tsx";
import { download } from "../takeaway/download.ts";

const SHOWN_COLUMNS = 60;

interface ScoreFileProps {
  readonly model: ModelInUse;
  readonly missing?: string[];
  /** Whether another model is about to take its place. */
  readonly outdated: boolean;
}

/** Applies a model to every row of another file. */
export function ScoreFile({ model, missing, outdated }: ScoreFileProps): VNode {
  const [file, setFile] = useState<UserFile>();
  const [command, results] = model.classes ? (["predict", "predictions"] as const) : (["score", "scores"] as const);
  const run = useJob<RowsReport>(
    "score",
    file && {
      job: { command, model: model.file.name, data: file.name, read: { missing } },
      files: [model.file, file],
      pictures: { only: [] },
    },
  );
  const { rows, report } = (!run.failure && !run.cancelled && run.value) || {};
  const head = rows?.head.toSorted((a, b) => Number(!a.key) - Number(!b.key)).slice(0, SHOWN_COLUMNS);
  const text = (cell: unknown): string => (typeof cell === "number" ? figure(cell, 4) : String(cell ?? ""));
  return (
    <section class="card" aria-label="Score a file" aria-busy={run.busy}>
      <div class="card-head">
        <div>
          <h3>Score a file</h3>
          <small>
            {file && report
              ? `${file.name} has ${rowCount(report.n)}; these are the first.`
              : "Any table with the same columns, in any order."}
          </small>
        </div>
        <div class="actions">
          {file && rows && (
            <button
              type="button"
              disabled={run.busy || outdated}
              onClick={() => download(`${stem(file)}-${results}.csv`, rows.csv)}
            >
              Download the {results}
            </button>
          )}
          <FileButton label="Choose a file" onFile={setFile} />
        </div>
      </div>
      {missing && <small>As in the training data, these count as missing: {missing.join(", ")}.</small>}
      <Status run={run} />
      {head && (
        <Table
          label={`The first ${results}`}
          head={head.map(({ name }) => name)}
          rows={head[0].cells.map((_, row) => head.map(({ cells }) => text(cells[row])))}
        />
      )}
      {report && <Notes notes={report.notes} />}
    </section>
  );
}
