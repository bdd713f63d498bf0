import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exampleSource } from "./data/dataset.ts";
import { useIncoming } from "./data/use-incoming.ts";
import type { UserFile } from "./engine/requests.ts";
import icon from "./icon.svg";
import { FileButton } from "./parts/controls.tsx";
import { lazy } from "./parts/lazy.tsx";
import { Workbench } from "./workbench.tsx";

const VIEWS = { fit: "Fit", classify: "Classify", model: "Saved model", learn: "Learn" };

const Lessons = lazy(async () => (await import("./learn/learn-view.tsx")).LearnView);
const UseModel = lazy(async () => (await import("./use/use-model.tsx")).UseModel);

function viewInAddress(): string {
  const [name] = location.hash.slice(1).split(/[/?]/);
  return Object.hasOwn(VIEWS, name) ? name : "fit";
}

function SavedModel({ file, onFile }: { file?: UserFile; onFile(file: UserFile): void }): VNode {
  return (
    <div class="stack">
      <section class="card">
        <div class="card-head">
          <div>
            <strong>{file?.name ?? "No model is open"}</strong>
            <small>A density or a classifier, saved here or by the command.</small>
          </div>
          <FileButton label="Open a model" primary onFile={onFile} />
        </div>
      </section>
      {file && <UseModel key={file.id} file={file} introduce />}
    </div>
  );
}

export function App(): VNode {
  const [view, setView] = useState(viewInAddress);
  useEffect(() => addEventListener("hashchange", () => setView(viewInAddress())), []);
  const [source, setSource] = useState(() => exampleSource("penguins.csv"));
  const [model, setModel] = useState<UserFile>();

  const openModel = (file: UserFile): void => {
    setModel(file);
    location.hash = "model";
  };
  const open = async (file: UserFile): Promise<void> => {
    if (/"format":\s*"densitas-model"/.test(await file.blob.slice(0, 200).text())) return openModel(file);
    setSource({ file });
    if (viewInAddress() !== "classify") location.hash = "fit";
  };
  const hovering = useIncoming(open);
  return (
    <>
      <header class="masthead">
        <h1>
          <img src={icon} alt="" width="28" height="28" /> densitas
        </h1>
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={name === view ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <small>Runs in your browser. Nothing is uploaded.</small>
      </header>
      <main>
        <Workbench
          key={source.file.id}
          view={view}
          {...source}
          onFile={open}
          onExample={(name) => setSource(exampleSource(name))}
        />
        <div hidden={view !== "model"}>
          <SavedModel file={model} onFile={openModel} />
        </div>
        {view === "learn" && <Lessons />}
      </main>
      {hovering && <div class="drop-target">Drop a table or a saved model</div>}
    </>
  );
}
