import type { Chart, FitReport, Job, JobInput, Settings } from "@densitas/schemas";
import { useMemo, useRef } from "preact/hooks";
import type { Dataset } from "../data/dataset.ts";
import type { JobAnswer, JobRequest } from "../engine/requests.ts";
import { isCurrent, type Run, type ThreadName, useJob } from "../engine/use-engine.ts";
import { newestCharts, useMoving } from "../engine/use-moving.ts";

/** What the user has entered. */
export interface FitChoices extends Pick<Job<"fit">, "weights" | "censored" | "event" | "upper"> {
  readonly columns: string[];
  readonly settings: Settings;
  readonly quantile?: number;
}

/** The fit of some choices, as far as it is known. */
export interface Fitting {
  /** The job that gives this result. */
  readonly job: JobInput;
  /** The run that the user is waiting for, or that failed. */
  readonly run: Run<unknown>;
  /** The thread that holds the model, and the request that it answered. */
  readonly source: readonly [ThreadName, JobRequest];
  /** The ranking, which goes on behind a model that was picked. */
  readonly ranking: Run<JobAnswer<FitReport>>;
  readonly report?: FitReport;
  readonly charts: readonly Chart[];
  /** Whether a slider is moving, so that the tests of fit and some charts lag behind. */
  readonly moving: boolean;
}

/** The charts that follow a slider at once. */
const QUICK_CHARTS = /^(density|contours|posterior-.*)$/;
const RIVALS = 2;

/** The chart of a model that the user picked, with the curves of the best others from the ranking's chart. */
function withRivals(own: Chart | undefined, ranked: Chart | undefined): Chart | undefined {
  if (own?.kind !== "layers" || ranked?.kind !== "layers") return own;
  if (own.id !== ranked.id || JSON.stringify(own.x) !== JSON.stringify(ranked.x)) return own;
  const names = own.layers.map(({ name }) => name);
  const rivals = ranked.layers
    .flatMap((layer) => (layer.kind === "line" && !names.includes(layer.name) ? layer : []))
    .slice(0, RIVALS)
    .map((layer, index) => ({ ...layer, color: index + 1, style: "dashed" as const }));
  return { ...own, layers: [...own.layers, ...rivals] };
}

/** Ranks the models of these columns, and fits the one that was picked. Neither is done again for a quantile. */
export function useFit({ file, read }: Dataset, { quantile, settings, ...rest }: FitChoices): Fitting {
  const [files, auto] = [[file], settings.model === "auto"];
  const job = { command: "fit", data: file.name, read, ...rest, settings } as const;
  const quantiles = quantile === undefined || rest.columns.length > 1 ? [] : [quantile];
  const rankingRequest = { job: { ...job, settings: { model: "auto" } }, files };
  const ranking = useJob<FitReport>("ranking", rankingRequest);

  // While an option of one model changes, a quick fit is laid over the last full one.
  const subject = JSON.stringify([read, rest, settings.model, settings.method]);
  const changing = useMoving(settings);
  const full = useRef<{ subject: string; answer: JobAnswer<FitReport> } | undefined>(undefined);
  const before = full.current?.subject === subject ? full.current.answer : undefined;
  const moving = !auto && before !== undefined && changing;
  const ids = before?.charts.map(({ id }) => id).filter((id, index) => index === 0 || QUICK_CHARTS.test(id));
  const ownRequest = moving ? { job: { ...job, diagnostics: false }, files, pictures: { only: ids } } : { job, files };
  const own = useJob<FitReport>("fit", auto ? undefined : ownRequest);
  const main = auto ? ranking : own;
  if (main.value && isCurrent(main) && !moving) full.current = { subject, answer: main.value };

  const source = auto ? (["ranking", rankingRequest] as const) : (["fit", ownRequest] as const);
  const only = moving ? ids : ["density", "cdf"];
  const ready = quantiles.length > 0 && !main.failure && !main.cancelled;
  const marked = useJob<FitReport>(source[0], ready ? { ...source[1], quantiles, pictures: { only } } : undefined);

  const base = full.current?.answer;
  const withMarks = marked.failure ? undefined : marked.value;
  const [first, ...others] = newestCharts(base, withMarks, main.value);
  const best = auto || !isCurrent(ranking) ? undefined : ranking.value?.charts[0];
  const lead = useMemo(() => withRivals(first, best), [first, best]);
  const report = (main.value ?? base)?.report;
  const notes = base?.report.notes ?? [];
  const asked = withMarks?.report;
  return {
    job: { ...job, ...(quantiles.length > 0 && { quantiles }) },
    run: [main, marked].find((each) => !isCurrent(each)) ?? main,
    source,
    ranking,
    report: report && {
      ...report,
      goodnessOfFit: base?.report.goodnessOfFit,
      quantiles: asked?.quantiles,
      notes: [...notes, ...(asked?.notes ?? []).filter((note) => !notes.some(({ code }) => code === note.code))],
    },
    charts: lead ? [lead, ...others] : [],
    moving,
  };
}
