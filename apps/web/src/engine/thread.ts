import type { Progress } from "@densitas/schemas";
import { proxy, type Remote, wrap } from "comlink";
import { ENGINE_THREAD, type Failure } from "./requests.ts";
import type { Serve, Services } from "./services.ts";

/** A call that is out of date is given at least this long to end, before its worker is stopped. */
const PATIENCE_MILLISECONDS = 600;

/** A question for the engine, and where its answers go. */
export interface Call {
  /** Who asks. A later call of the same asker replaces an earlier one. */
  readonly asker: object;
  readonly name: keyof Services;
  readonly request: unknown;
  onProgress(progress: Progress): void;
  onAnswer(answer: { value?: unknown; failure?: Failure }): void;
}

/** A worker that answers one call at a time. It starts on first use, and is stopped to cancel what it does. */
export class Thread {
  private readonly waiting = new Map<object, Call>();
  private running?: Call;
  private started?: { worker: Worker; serve: Remote<Serve> };
  private impatience?: number;
  /** The longest that a call has taken, which is what stopping the worker may cost again. */
  private longest = 0;

  ask(call: Call): void {
    this.waiting.set(call.asker, call);
    if (!this.running) this.next();
    else if (this.running.asker === call.asker)
      this.impatience ??= window.setTimeout(() => this.restart(), Math.max(PATIENCE_MILLISECONDS, this.longest));
  }

  /** Drops this asker's calls, waiting or running. */
  cancel(asker: object): void {
    this.waiting.delete(asker);
    if (this.running?.asker === asker) this.restart();
  }

  private restart(): void {
    this.started?.worker.terminate();
    [this.started, this.longest] = [undefined, 0];
    this.next();
  }

  private start(): { worker: Worker; serve: Remote<Serve> } {
    const worker = new Worker(
      new URL("./worker.ts", import.meta.url),
      /* @vite-ignore */ { type: "module", name: ENGINE_THREAD },
    );
    worker.addEventListener("error", () => this.fail());
    return { worker, serve: wrap<Serve>(worker) };
  }

  private fail(): void {
    this.running?.onAnswer({ failure: { message: "the engine stopped, or could not be loaded", place: {} } });
    this.restart();
  }

  private next(): void {
    window.clearTimeout(this.impatience);
    const [call] = this.waiting.values();
    [this.running, this.impatience] = [call, undefined];
    if (!call) return;
    this.waiting.delete(call.asker);
    this.started ??= this.start();
    const onProgress = (progress: Progress): void => {
      if (this.running === call) call.onProgress(progress);
    };
    const start = performance.now();
    this.started.serve(call.name, call.request as never, proxy(onProgress)).then(
      (answer) => {
        this.longest = Math.max(this.longest, performance.now() - start);
        call.onAnswer(answer);
        this.next();
      },
      () => this.fail(),
    );
  }
}
