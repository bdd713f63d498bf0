// The engine, off the page's thread. Every request is complete in itself, so a worker can be stopped at any time.
import { builtInCatalog, loadModel, type Outcome, runJob } from "@densitas/engine";
import { blobSource, csvTask, openTable, readJson, textsOf } from "@densitas/io";
import { isFault, type Progress, type ResultBatch, type Table, type Variable } from "@densitas/schemas";
import { workerPool } from "@densitas/workers";
import { expose } from "comlink";
import { type FormRequest, modelForm } from "./forms.ts";
import poolScript from "./pool-worker.ts?worker&url";
import type { Failure, JobAnswer, JobRequest, ShownColumn, TableOutline, TableRequest, UserFile } from "./requests.ts";

const SHOWN_ROWS = 8;

const catalog = builtInCatalog();
const workers = workerPool({ script: poolScript, size: navigator.hardwareConcurrency });
let onProgress: (progress: Progress) => void;
/** The files of the request at hand, which a kept outcome may also ask for. */
let files: readonly UserFile[] = [];

/** Keeps the last result, since a slider asks about the same table, or the same model, many times. */
function remembering<Value>(): (key: unknown, make: () => Promise<Value>) => Promise<Value> {
  let last: { key: string; value: Value } | undefined;
  return async (key, make) => {
    const text = JSON.stringify(key);
    if (last?.key !== text) last = { key: text, value: await make() };
    return last.value;
  };
}
const lastTable = remembering<Table>();
const lastOutcome = remembering<Outcome & Pick<JobAnswer, "rows">>();

function tableOf({ file, read }: TableRequest): Promise<Table> {
  const context = { workers, onProgress: (progress: Progress) => onProgress(progress) };
  return lastTable([file, read], () => openTable(blobSource(file.name, file.blob), read, context));
}

function fileNamed(name: string): UserFile {
  const file = files.find((each) => each.name === name);
  if (!file) throw new Error(`the job names ${name}, which it was not given`);
  return file;
}

function firstRows({ fields }: ResultBatch): ShownColumn[] {
  return fields.flatMap(({ key, columns }) =>
    columns.map(({ name, cells }) => ({
      name,
      key,
      cells: [...("ends" in cells ? textsOf(cells) : cells).slice(0, SHOWN_ROWS)],
    })),
  );
}

async function outcomeOf({ job }: JobRequest): Promise<Outcome & Pick<JobAnswer, "rows">> {
  const parts: Blob[] = [];
  let head: ShownColumn[] | undefined;
  const outcome = await runJob(job, {
    catalog,
    workers,
    onProgress: (progress) => onProgress(progress),
    openTable: (name, read) => tableOf({ file: fileNamed(name), read }),
    readJson: (name) => readJson(blobSource(name, fileNamed(name).blob)),
    async emit(batch) {
      parts.push(new Blob([csvTask.run({ batch, header: !head }) as Uint8Array<ArrayBuffer>]));
      head ??= firstRows(batch);
    },
  });
  return Object.assign(outcome, { rows: head && { head, csv: new Blob(parts, { type: "text/csv" }) } });
}

const services = {
  form: async (request: FormRequest) => modelForm(catalog, request),

  async outline(request: TableRequest): Promise<TableOutline> {
    const table = await tableOf(request);
    const { columns } = table;
    for await (const batch of table.read({ texts: columns.map((_, index) => index) })) {
      const cells = batch.texts.map(textsOf);
      return {
        columns,
        rows: cells[0].slice(0, SHOWN_ROWS).map((_, row) => cells.map((column) => column[row])),
        notes: table.notes(),
      };
    }
    return { columns, rows: [], notes: table.notes() };
  },

  async model({ name, blob }: UserFile): Promise<{ type: "density" | "classifier"; variables?: readonly Variable[] }> {
    const { type, variables } = loadModel(Object(await readJson(blobSource(name, blob))));
    return { type, variables };
  },

  async job(request: JobRequest): Promise<JobAnswer> {
    const { job, decision, pictures, withModel } = request;
    ({ files } = request);
    const first = await lastOutcome([job, files.filter(({ name }) => name !== decision?.costs)], () =>
      outcomeOf(request),
    );
    const outcome = (decision && (await first.redecide?.(decision))) ?? first;
    return {
      report: outcome.report,
      charts: outcome.gallery?.draw(pictures) ?? [],
      model: withModel ? new Blob([`${JSON.stringify(outcome.model)}\n`], { type: "application/json" }) : undefined,
      rows: first.rows,
    };
  },
};

/** What the page can ask for, by name. */
export type Services = typeof services;

async function serve(
  name: keyof Services,
  request: never,
  report: typeof onProgress,
): Promise<{ value?: unknown; failure?: Failure }> {
  onProgress = report;
  try {
    return { value: await services[name](request) };
  } catch (error) {
    return {
      failure: isFault(error) ? { message: error.message, place: error.place } : { message: String(error), place: {} },
    };
  }
}

/** The one function that a worker offers. */
export type Serve = typeof serve;

expose(serve);
