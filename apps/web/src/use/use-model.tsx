import { rowCount } from "@densitas/io";
import type { VNode } from "preact";
import type { ModelInUse, UserFile } from "../engine/requests.ts";
import { useEngine } from "../engine/use-engine.ts";
import { ChartGrid } from "../parts/chart.tsx";
import { Status } from "../parts/status.tsx";
import { ScoreFile } from "./score-file.tsx";
import { TryRow } from "./try-row.tsx";

interface UseModelProps {
  readonly file: UserFile;
  /** The cells that the typed row begins with. */
  readonly start?: ReadonlyMap<string, string>;
  /** The further spellings of a missing value that the training data had. */
  readonly missing?: string[];
  /** Whether another model is about to take its place. */
  readonly outdated?: boolean;
  /** Whether to say what the model is. */
  readonly introduce?: boolean;
}

const MOST_NAMES = 20;

function listed(names: readonly string[]): string {
  return names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? ", …" : "");
}

function Introduction({ name, n, classes, variables }: ModelInUse): VNode {
  return (
    <header class="answer">
      <h2>
        {classes ? `Classifier of ${listed(classes)}` : "Density"}
        {name && name !== "auto" && ` (${name})`}
      </h2>
      <p>
        {variables.length > 0 && `It takes ${listed(variables.map((variable) => variable.name))}. `}
        {n !== undefined && `It was fitted to ${rowCount(n)}.`}
      </p>
    </header>
  );
}

function DensityPicture({ file }: { file: UserFile }): VNode {
  const run = useEngine("score", "densityCharts", file);
  return (
    <>
      <Status run={run} />
      <ChartGrid charts={run.value ?? []} />
    </>
  );
}

/** The ways to use a model file: on a typed row, and on another file. */
export function UseModel({ file, start, missing, outdated, introduce }: UseModelProps): VNode {
  const opened = useEngine("quick", "model", file);
  if (!opened.value || opened.failure) return <Status run={opened} />;
  const model = opened.value;
  return (
    <>
      {introduce && <Introduction {...model} />}
      {!model.classes && <DensityPicture file={file} />}
      {model.variables.length > 0 && <TryRow model={model} start={start} waiting={opened.busy} />}
      <ScoreFile model={model} missing={missing} outdated={outdated || opened.busy} />
    </>
  );
}
