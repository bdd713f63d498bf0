/** Work is repeated until either limit is reached. The peers get the same. */
export interface Effort {
  readonly mostRuns: number;
  /** Milliseconds. */
  readonly budget: number;
}

export interface Timing<Result> {
  /** Of the fastest run. */
  readonly milliseconds: number;
  readonly result: Result;
}

export function time<Result>(work: () => Result, { mostRuns, budget }: Effort): Timing<Result> {
  globalThis.gc?.();
  let [fastest, spent] = [Infinity, 0];
  for (let runs = 1; ; runs++) {
    const start = performance.now();
    const result = work();
    const elapsed = performance.now() - start;
    fastest = Math.min(fastest, elapsed);
    spent += elapsed;
    if (runs >= mostRuns || spent >= budget) return { milliseconds: fastest, result };
  }
}
