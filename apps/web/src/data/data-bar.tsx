import type { ReadOptions } from "@densitas/schemas";
import type { VNode } from "preact";
import type { TableOutline, UserFile } from "../engine/requests.ts";
import type { Run } from "../engine/use-engine.ts";
import { FileButton, NumberField, Panel, Select, TextField } from "../parts/controls.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { Table } from "../parts/table.tsx";
import { EXAMPLES, type Example, type Source } from "./dataset.ts";

interface DataBarProps extends Source {
  readonly read: ReadOptions;
  readonly outline: Run<TableOutline>;
  onRead(read: ReadOptions): void;
  onFile(file: UserFile): void;
  onExample(name: Example): void;
}

/** More columns than this would stall the page, and nobody reads them. */
const SHOWN_COLUMNS = 200;
const TYPES = ["number", "category", "text", "date"] as const;
const SEPARATORS = { comma: ",", semicolon: ";", tab: "\t", bar: "|", space: " " };

function ReadFields({ read, onRead }: DataBarProps): VNode {
  const text = (key: "encoding" | "sheet", label: string): VNode => (
    <TextField
      label={label}
      placeholder="auto"
      value={read[key]}
      onChange={(value) => onRead({ ...read, [key]: value })}
    />
  );
  const separators = Object.keys(SEPARATORS) as (keyof typeof SEPARATORS)[];
  const header = read.header === undefined ? undefined : read.header ? "names" : "data";
  return (
    <div class="row">
      <Select
        label="Separator"
        value={separators.find((name) => SEPARATORS[name] === read.separator)}
        choices={separators}
        none="auto"
        onChange={(name) => onRead({ ...read, separator: name && SEPARATORS[name] })}
      />
      <Select
        label="Decimal mark"
        value={read.decimal}
        choices={[".", ","]}
        none="auto"
        onChange={(decimal) => onRead({ ...read, decimal })}
      />
      <Select
        label="First row"
        value={header}
        choices={["names", "data"]}
        none="auto"
        onChange={(value) => onRead({ ...read, header: value && value === "names" })}
      />
      <NumberField
        label="Lines to skip"
        placeholder="auto"
        value={read.skip}
        onChange={(skip) => onRead({ ...read, skip })}
      />
      <TextField
        label="Also missing"
        placeholder="-999, none"
        value={read.missing?.join(", ")}
        onChange={(value) => onRead({ ...read, missing: value?.split(",").map((word) => word.trim()) })}
      />
      {text("encoding", "Encoding")}
      {text("sheet", "Sheet")}
    </div>
  );
}

function Preview({
  outline: { columns, rows, notes },
  read,
  onRead,
}: Pick<DataBarProps, "read" | "onRead"> & { outline: TableOutline }): VNode {
  const head = columns.slice(0, SHOWN_COLUMNS).map(({ name, type }) => (
    <Select
      key={name}
      label={name}
      value={type}
      choices={[...new Set([type, ...TYPES])].sort()}
      onChange={(next = type) =>
        onRead({
          ...read,
          types: [...(read.types ?? []).filter(({ column }) => column !== name), { column: name, type: next }],
        })
      }
    />
  ));
  return (
    <>
      <Table label="The first rows" head={head} rows={rows.map((row) => row.slice(0, SHOWN_COLUMNS))} />
      <Notes notes={notes} />
    </>
  );
}

/** Which file is open, how it was understood, and the ways to open another. */
export function DataBar(props: DataBarProps): VNode {
  const { file, example, read, outline, onFile, onExample } = props;
  const understood = outline.value;
  const others = (Object.keys(EXAMPLES) as Example[]).filter((name) => name !== example);
  return (
    <section class="card data-bar" aria-label="Data">
      <div class="card-head">
        <div>
          <strong>{file.name}</strong>
          <small>
            {example ? `An example, from ${EXAMPLES[example].credit}.` : "It stays on this machine."} Drop or paste your
            own table or model anywhere.
          </small>
        </div>
        <div class="actions">
          {others.map((name) => (
            <button key={name} type="button" class="quiet" onClick={() => onExample(name)}>
              Try {name}
            </button>
          ))}
          <FileButton label="Open a file" primary onFile={onFile} />
        </div>
      </div>
      <Status run={outline} />
      <Panel needed={outline.failure !== undefined}>
        <summary>
          {understood
            ? `See and correct its ${understood.columns.length === 1 ? "column" : `${understood.columns.length} columns`}`
            : "How to read it"}
          {(read.types || read.missing) && " (your corrections apply)"}
        </summary>
        {understood && <Preview {...props} outline={understood} />}
        <ReadFields {...props} />
      </Panel>
    </section>
  );
}
