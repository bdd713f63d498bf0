import type { Tally } from "../../inference/tally.ts";

/** How many terms a series has; an even number. */
export const TERMS = 20;
/** A run of at most this many values is summed one by one. */
const LEAF_SIZE = 8;

/** A run of ascending values. Its halves and its moments are worked out when first asked for. */
export class MomentTree {
  readonly low: number;
  readonly high: number;
  readonly centre: number;
  readonly radius: number;
  readonly weight: number;
  readonly isLeaf: boolean;
  readonly tally: Tally;
  readonly start: number;
  readonly end: number;
  private lowerHalf: MomentTree | undefined;
  private upperHalf: MomentTree | undefined;
  private knownMoments: number[] | undefined;

  constructor(tally: Tally, start = 0, end: number = tally.values.length) {
    const { values, weights } = tally;
    this.tally = tally;
    this.start = start;
    this.end = end;
    this.low = values[start];
    this.high = values[end - 1];
    this.centre = this.low / 2 + this.high / 2;
    this.radius = Math.max(this.high - this.centre, this.centre - this.low);
    this.isLeaf = end - start <= LEAF_SIZE;
    let weight = 0;
    for (let index = start; index < end; index++) weight += weights[index];
    this.weight = weight;
  }

  /** Pushes both halves on a stack, so that the lower or the upper one comes off first. */
  pushHalves(stack: MomentTree[], lowerFirst: boolean): void {
    const middle = (this.start + this.end) >>> 1;
    this.lowerHalf ??= new MomentTree(this.tally, this.start, middle);
    this.upperHalf ??= new MomentTree(this.tally, middle, this.end);
    if (lowerFirst) stack.push(this.upperHalf, this.lowerHalf);
    else stack.push(this.lowerHalf, this.upperHalf);
  }

  /** Σ w sᵏ / k! for each k below TERMS, where s = (value − centre) / radius. */
  moments(): readonly number[] {
    if (this.knownMoments) return this.knownMoments;
    const { values, weights } = this.tally;
    const moments: number[] = new Array(TERMS).fill(0);
    for (let index = this.start; index < this.end; index++) {
      const s = (values[index] - this.centre) / this.radius;
      for (let k = 0, power = weights[index]; k < TERMS; k += 2, power *= s * s) {
        moments[k] += power;
        moments[k + 1] += power * s;
      }
    }
    for (let k = 2, factorial = 2; k < TERMS; factorial *= ++k) moments[k] /= factorial;
    this.knownMoments = moments;
    return moments;
  }
}
