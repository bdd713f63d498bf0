import type { Progress, Report } from "@densitas/schemas";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, JobAnswer, JobRequest } from "./requests.ts";
import type { Services } from "./services.ts";
import { Thread } from "./thread.ts";

/** All the page's workers. Each keeps its last table and its last model, and none waits for another's long job. */
const THREADS = {
  quick: new Thread(),
  ranking: new Thread(),
  fit: new Thread(),
  train: new Thread(),
  score: new Thread(),
};

export type ThreadName = keyof typeof THREADS;

/** The state of the latest request, and the means to stop or repeat it. */
export interface Run<Value> {
  /** The last answer, which stays while the next is worked out, and when that fails. */
  readonly value?: Value;
  readonly failure?: Failure;
  readonly busy: boolean;
  readonly cancelled?: boolean;
  readonly progress?: Progress;
  cancel(): void;
  retry(): void;
}

/** Whether a run's value answers its latest request. */
export function isCurrent({ busy, failure, cancelled }: Run<unknown>): boolean {
  return !busy && !failure && !cancelled;
}

type Answer<Name extends keyof Services> = Awaited<ReturnType<Services[Name]>>;

/** Asks the engine whenever the request changes. Without a request there is no answer, and no worker starts. */
export function useEngine<Name extends keyof Services>(
  on: ThreadName,
  name: Name,
  request: Parameters<Services[Name]>[0] | undefined,
): Run<Answer<Name>> {
  // `settled` is the request that last ended, so the very render that changes the request knows that it is busy.
  const [state, setState] = useState<Partial<Run<Answer<Name>>> & { settled?: string }>({});
  const [thread, asker, key] = [THREADS[on], useRef(null), JSON.stringify(request)];
  const update = (change: typeof state): void => setState((last) => ({ ...last, progress: undefined, ...change }));
  const retry = (): void => {
    if (!request) {
      thread.cancel(asker);
      setState({});
      return;
    }
    update({ settled: undefined, cancelled: false });
    thread.ask({
      asker,
      name,
      request,
      onProgress: (progress) => update({ progress }),
      onAnswer: ({ value, failure }) =>
        update({ settled: key, failure, ...(!failure && { value: value as Answer<Name> }) }),
    });
  };
  const cancel = (): void => {
    thread.cancel(asker);
    update({ settled: key, cancelled: true, failure: undefined });
  };
  useLayoutEffect(retry, [key]);
  useLayoutEffect(() => () => thread.cancel(asker), []);
  return { ...(request && state), busy: request !== undefined && state.settled !== key, cancel, retry };
}

/** Runs a job whose report is of this kind. */
export function useJob<Kind extends Report>(on: ThreadName, request: JobRequest | undefined): Run<JobAnswer<Kind>> {
  return useEngine(on, "job", request) as Run<JobAnswer<Kind>>;
}
