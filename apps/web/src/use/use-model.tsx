import type { VNode } from "preact";
import type { UserFile } from "../engine/requests.ts";
import { useEngine } from "../engine/use-engine.ts";
import { Status } from "../parts/status.tsx";
import { ScoreFile } from "./score-file.tsx";
import { TryRow } from "./try-row.tsx";

/** The ways to use a model file: on a typed row, which begins as `start`, and on another file. */
export function UseModel({ file, start }: { file: UserFile; start?: ReadonlyMap<string, string> }): VNode {
  const opened = useEngine("model", file);
  if (!opened.value || opened.failure) return <Status run={opened} />;
  const { type, variables = [] } = opened.value;
  const model = { file, type, variables };
  return (
    <>
      {variables.length > 0 && <TryRow model={model} start={start} />}
      <ScoreFile model={model} />
    </>
  );
}
