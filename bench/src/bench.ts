import { setTimeout as pause } from "node:timers/promises";
import { type Input, type Python, type PythonPeer, startPython } from "./python.ts";
import { type Effort, type Timing, time } from "./timing.ts";

/** A peer in JavaScript, or another process. It returns the numbers to compare. */
export interface ScriptPeer {
  readonly name: string;
  run(): ArrayLike<number>;
}

/** One job, done by densitas and by its peers. */
export interface Comparison<Result> {
  /** The job and its size, such as "QDA fit, 1M × 4". */
  readonly name: string;
  /** What the Python peers see, by name. */
  readonly inputs?: Readonly<Record<string, Input>>;
  ours(): Result;
  /** The numbers to compare with each peer's; not timed. */
  answer(result: Result): ArrayLike<number>;
  /** The fastest of these is reported. */
  readonly peers: readonly (PythonPeer | ScriptPeer)[];
  /** Of |ours − theirs| / max(1, |theirs|); by default 1e-8. */
  readonly tolerance?: number;
  /** The least ratio of the peer's time to ours; by default 2. */
  readonly target?: number;
  /** Whether it counts toward the library's overall ratio: a library call on large data. */
  readonly large?: boolean;
}

/** A measurement that stands alone. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface Row {
  readonly name: string;
  readonly ours: number;
  readonly peer: string;
  readonly theirs: number;
  readonly target: number;
  readonly large: boolean;
  /** The peers whose answers differ from ours. */
  readonly disagreements: readonly string[];
}

function largestGap(ours: ArrayLike<number>, theirs: ArrayLike<number>): number {
  if (ours.length !== theirs.length || ours.length === 0) return Infinity;
  const gaps = Array.from(theirs, (value, index) =>
    ours[index] === value ? 0 : Math.abs(ours[index] - value) / Math.max(1, Math.abs(value)),
  );
  return gaps.reduce((largest, gap) => Math.max(largest, gap));
}

/** Runs a suite's workloads, and collects what they measure. */
export class Bench {
  readonly rows: Row[] = [];
  readonly figures: Figure[] = [];
  /** Set where only the answers are being checked; long simulations should then be short. */
  readonly quick: boolean;
  private readonly only: RegExp;
  private readonly effort: Effort;
  private python?: Python;

  constructor(only: RegExp, quick: boolean) {
    this.only = only;
    this.quick = quick;
    this.effort = { mostRuns: quick ? 1 : 2000, budget: 500 };
  }

  /** Whether the user asked for the row of this name. Ask before preparing anything costly. */
  wants(name: string): boolean {
    return this.only.test(name);
  }

  /** The fastest of several runs. */
  time<Result>(work: () => Result): Timing<Result> {
    return time(work, this.effort);
  }

  figure(figure: Figure): void {
    if (this.wants(figure.name)) this.figures.push(figure);
  }

  async compare<Result>({
    name,
    inputs = {},
    ours,
    answer,
    peers,
    tolerance = 1e-8,
    target = 2,
    large = false,
  }: Comparison<Result>): Promise<void> {
    if (!this.wants(name)) return;
    console.error(name);
    const own = this.time(ours);
    const expected = answer(own.result);
    const timings = [];
    for (const peer of peers) timings.push({ name: peer.name, ...(await this.timePeer(peer, inputs)) });
    const fastest = timings.reduce((best, next) => (next.milliseconds < best.milliseconds ? next : best));
    const disagreements = timings.flatMap((timing) => {
      const gap = largestGap(expected, timing.result);
      return gap <= tolerance ? [] : [`${timing.name} by ${gap.toPrecision(2)}`];
    });
    this.rows.push({
      name,
      ours: own.milliseconds,
      peer: fastest.name,
      theirs: fastest.milliseconds,
      target,
      large,
      disagreements,
    });
  }

  close(): void {
    this.python?.close();
  }

  private async timePeer(
    peer: PythonPeer | ScriptPeer,
    inputs: Readonly<Record<string, Input>>,
  ): Promise<Timing<ArrayLike<number>>> {
    const { run } = peer;
    if (typeof run !== "string") return this.time(run);
    this.python ??= startPython();
    const timing = await this.python.time({ ...peer, run }, inputs, this.effort);
    // Its BLAS threads spin for a moment after their last call.
    await pause(150);
    return timing;
  }
}
