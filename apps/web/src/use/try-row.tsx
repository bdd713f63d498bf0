import { figure, percent } from "@densitas/io";
import { colorOf } from "@densitas/plot";
import type { RowsReport, Variable } from "@densitas/schemas";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type JobAnswer, type ModelInUse, userFile } from "../engine/requests.ts";
import { useJob } from "../engine/use-engine.ts";
import { ChartCard } from "../parts/chart.tsx";
import { NumberField, Select } from "../parts/controls.tsx";
import { Status } from "../parts/status.tsx";
import { Figures } from "../parts/table.tsx";

const MOST_CLASSES = 10;

function Prediction({ report: { classes = [] }, rows }: JobAnswer<RowsReport>): VNode {
  const cells = (key: string): unknown[] =>
    rows?.head.filter((column) => column.key === key).map((column) => column.cells[0]) ?? [];
  const shares = cells("posteriors").map((share, color) => ({ share: Number(share), color, name: classes[color] }));
  return (
    <div class="prediction" role="status">
      <Figures figures={[["decision", String(cells("labels")[0] ?? "none: too uncertain")]]} />
      {cells("novel")[0] === true && (
        <p class="notice">This row is unlike any class, so these probabilities deserve no trust.</p>
      )}
      <dl class="shares">
        {shares
          .sort((a, b) => b.share - a.share)
          .slice(0, MOST_CLASSES)
          .map(({ name, share, color }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd class="track">
                <span style={{ width: `${100 * share}%`, background: colorOf(color) }} />
              </dd>
              <dd>{percent(share)}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}

function Scores({ rows }: JobAnswer<RowsReport>): VNode {
  const results = rows?.head.filter(({ key }) => key !== undefined) ?? [];
  return <Figures figures={results.map(({ name, cells }) => [name.replace("_", " "), figure(Number(cells[0]), 4)])} />;
}

/** A row to type, and what the model makes of it. An empty box is integrated out. */
export function TryRow({
  model: { file, classes, variables },
  start,
  waiting,
}: {
  model: ModelInUse;
  start?: ReadonlyMap<string, string>;
  /** Whether a newer model is being opened. */
  waiting: boolean;
}): VNode {
  const [typed, setTyped] = useState<ReadonlyMap<string, string | number | undefined>>(new Map());
  const cellOf = ({ name, categories }: Variable): string | number | undefined => {
    if (typed.has(name)) return typed.get(name);
    const text = start?.get(name)?.trim();
    if (categories) return categories.find((each) => each === text);
    return text && Number.isFinite(Number(text)) ? Number(text) : undefined;
  };
  const row = userFile(
    "row.json",
    JSON.stringify([Object.fromEntries(variables.map((variable) => [variable.name, cellOf(variable) ?? null]))]),
  );
  const names = { model: file.name, data: row.name };
  const job = classes ? ({ command: "predict", ...names } as const) : ({ command: "score", ...names } as const);
  const empty = variables.every((variable) => cellOf(variable) === undefined);
  const run = useJob<RowsReport>("quick", empty ? undefined : { job, files: [file, row] });
  const set = (name: string) => (value?: string | number) => setTyped(new Map(typed).set(name, value));
  return (
    <div class="grid">
      <section class="card" aria-label="Try a row" aria-busy={run.busy || waiting}>
        <h3>Try a row</h3>
        <div class="row">
          {variables.map((variable) => {
            const { name, categories } = variable;
            return categories ? (
              <Select
                key={name}
                label={name}
                choices={categories}
                none="missing"
                value={cellOf(variable) as string}
                onChange={set(name)}
              />
            ) : (
              <NumberField
                key={name}
                label={name}
                placeholder="missing"
                value={cellOf(variable) as number}
                onChange={set(name)}
              />
            );
          })}
        </div>
        {empty && <small>Type a value. Boxes left empty are integrated out.</small>}
        <Status run={run} />
        {run.value && !run.failure && (classes ? <Prediction {...run.value} /> : <Scores {...run.value} />)}
      </section>
      {run.value?.charts.map((chart) => (
        <ChartCard key={chart.id} chart={chart} />
      ))}
    </div>
  );
}
