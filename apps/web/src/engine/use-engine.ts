import type { Report } from "@densitas/schemas";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { JobAnswer, JobRequest } from "./requests.ts";
import { Runner, type RunState } from "./runner.ts";
import type { Services } from "./worker.ts";

/** The state of the latest request, and the means to stop or repeat it. */
export interface Run<Value> extends RunState<Value> {
  cancel(): void;
  retry(): void;
}

type Answer<Name extends keyof Services> = Awaited<ReturnType<Services[Name]>>;

/** Asks the engine whenever the request changes. Without a request there is no answer, and no worker starts. */
export function useEngine<Name extends keyof Services>(
  name: Name,
  request: Parameters<Services[Name]>[0] | undefined,
): Run<Answer<Name>> {
  const [state, setState] = useState<RunState<Answer<Name>>>({ busy: true });
  const runner = useMemo(() => new Runner(setState), []);
  const retry = (): void => request && runner.ask(name, request);
  useLayoutEffect(retry, [JSON.stringify(request)]);
  useLayoutEffect(() => () => runner.cancel(), []);
  return { ...(request ? state : { busy: false }), cancel: () => runner.cancel(), retry };
}

/** Runs a job whose report is of this kind. */
export function useJob<Kind extends Report>(request: JobRequest | undefined): Run<JobAnswer<Kind>> {
  return useEngine("job", request) as Run<JobAnswer<Kind>>;
}
