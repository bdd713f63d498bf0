import type { Progress } from "@densitas/schemas";
import { proxy, type Remote, wrap } from "comlink";
import type { Failure } from "./requests.ts";
import type { Serve, Services } from "./worker.ts";

/** A request that is out of date is stopped once it has run this long; a shorter one is quicker to wait for. */
const PATIENCE_MILLISECONDS = 400;

export interface RunState<Value> {
  /** The last answer, which stays while the next is worked out, and when that fails. */
  readonly value?: Value;
  readonly failure?: Failure;
  readonly busy: boolean;
  readonly cancelled?: boolean;
  readonly progress?: Progress;
}

/** Runs one request at a time in a worker of its own. Of those that arrive meanwhile, only the latest runs. */
export class Runner<Value> {
  private state: RunState<Value> = { busy: false };
  private readonly notify: (state: RunState<Value>) => void;
  private thread?: { worker: Worker; serve: Remote<Serve> };
  private waiting?: [keyof Services, unknown];
  private running = false;
  private impatience?: number;

  constructor(notify: (state: RunState<Value>) => void) {
    this.notify = notify;
  }

  ask(name: keyof Services, request: unknown): void {
    this.waiting = [name, request];
    if (!this.running) this.next();
    else this.impatience ??= window.setTimeout(() => this.restart(), PATIENCE_MILLISECONDS);
  }

  /** Stops the worker, whatever it is doing. */
  cancel(): void {
    this.waiting = undefined;
    this.restart();
    this.update({ busy: false, cancelled: true, progress: undefined });
  }

  private restart(): void {
    this.thread?.worker.terminate();
    this.thread = undefined;
    this.next();
  }

  private start(): { worker: Worker; serve: Remote<Serve> } {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => {
      this.cancel();
      this.update({ failure: { message: "the engine stopped, or could not be loaded", place: {} } });
    });
    return { worker, serve: wrap<Serve>(worker) };
  }

  private update(change: Partial<RunState<Value>>): void {
    this.state = { ...this.state, ...change };
    this.notify(this.state);
  }

  private async next(): Promise<void> {
    window.clearTimeout(this.impatience);
    const asked = this.waiting;
    [this.waiting, this.impatience, this.running] = [undefined, undefined, asked !== undefined];
    if (!asked) return;
    this.thread ??= this.start();
    this.update({ busy: true, cancelled: false });
    const onProgress = (progress: Progress): void => {
      if (this.running) this.update({ progress });
    };
    const { value, failure } = await this.thread.serve(asked[0], asked[1] as never, proxy(onProgress));
    this.update({ value: failure ? this.state.value : (value as Value), failure, busy: false, progress: undefined });
    this.next();
  }
}
