import type { ReadOptions } from "@densitas/schemas";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DataBar } from "./data/data-bar.tsx";
import type { Example, Source } from "./data/dataset.ts";
import type { UserFile } from "./engine/requests.ts";
import { useEngine } from "./engine/use-engine.ts";
import { FitView } from "./fit/fit-view.tsx";
import { lazy } from "./parts/lazy.tsx";

const ClassifyView = lazy(async () => (await import("./classify/classify-view.tsx")).ClassifyView);

interface WorkbenchProps extends Source {
  readonly view: string;
  onFile(file: UserFile): void;
  onExample(name: Example): void;
}

/** The user's corrections, by the names of a table's columns. The other reading options belong to one file's layout. */
const corrections = new Map<string, Pick<ReadOptions, "types" | "missing">>();

/** One table, and the views of it. A view starts when first shown, and then keeps what was entered. */
export function Workbench({ view, ...source }: WorkbenchProps): VNode {
  const { file } = source;
  const [read, setRead] = useState<ReadOptions>({});
  const outline = useEngine("ranking", "outline", { file, read });
  const seen = useRef(new Set<string>()).current.add(view);
  const { columns, rows } = outline.value ?? {};
  const names = JSON.stringify(columns?.map(({ name }) => name));
  useLayoutEffect(() => {
    if (columns && corrections.has(names)) setRead({ ...corrections.get(names), ...read });
  }, [names]);
  const correct = (next: ReadOptions): void => {
    corrections.set(names, { types: next.types, missing: next.missing });
    setRead(next);
  };
  return (
    <div class="stack" hidden={view !== "fit" && view !== "classify"}>
      <DataBar {...source} read={read} outline={outline} onRead={correct} />
      {columns && (
        <div key={names} hidden={outline.failure !== undefined}>
          <div hidden={view !== "fit"}>{seen.has("fit") && <FitView dataset={{ file, read, columns }} />}</div>
          <div hidden={view !== "classify"}>
            {seen.has("classify") && (
              <ClassifyView
                dataset={{ file, read, columns }}
                firstRow={new Map(columns.map(({ name }, at) => [name, rows?.[0]?.[at] ?? ""]))}
              />
            )}
          </div>
        </div>
      )}
    </div>
  );
}
