import type { VNode } from "preact";
import type { UserFile } from "../engine/requests.ts";
import { useEngine } from "../engine/use-engine.ts";
import { Status } from "../parts/status.tsx";
import { ScoreFile } from "./score-file.tsx";
import { TryRow } from "./try-row.tsx";

interface UseModelProps {
  readonly file: UserFile;
  /** The cells that the typed row begins with. */
  readonly start?: ReadonlyMap<string, string>;
  /** Whether to say what the model is. */
  readonly introduce?: boolean;
}

/** The ways to use a model file: on a typed row, and on another file. */
export function UseModel({ file, start, introduce }: UseModelProps): VNode {
  const opened = useEngine("quick", "model", file);
  if (!opened.value || opened.failure) return <Status run={opened} />;
  const model = opened.value;
  const names = model.variables.map(({ name }) => name);
  return (
    <>
      {introduce && (
        <header class="answer">
          <h2>{model.classes ? `A classifier of ${model.classes.length} classes` : "A density"}</h2>
          <p>
            {[model.classes?.slice(0, 20).join(", "), names.length > 0 && `over ${names.slice(0, 20).join(", ")}`]
              .filter(Boolean)
              .join(", ")}
          </p>
        </header>
      )}
      {names.length > 0 && <TryRow model={model} start={start} />}
      <ScoreFile model={model} />
    </>
  );
}
