import { countAtMost } from "../../numeric/totals.ts";

/** How many terms a series has; an even number. */
export const TERMS = 20;
/** A run of at most this many values is summed one by one. */
const LEAF_SIZE = 8;

/** Ascending values, and their shares of all the weight. Without weights the shares are equal, and values may recur. */
export interface SortedCentres {
  readonly values: Float64Array;
  readonly weights?: Float64Array;
}

/** A run of ascending values. Its halves and its moments are worked out when first asked for. */
export class MomentTree {
  readonly low: number;
  readonly high: number;
  readonly centre: number;
  readonly radius: number;
  readonly weight: number;
  readonly isLeaf: boolean;
  readonly centres: SortedCentres;
  readonly start: number;
  readonly end: number;
  private lowerHalf: MomentTree | undefined;
  private upperHalf: MomentTree | undefined;
  private knownMoments: number[] | undefined;

  constructor(centres: SortedCentres, start = 0, end: number = centres.values.length) {
    const { values } = centres;
    this.centres = centres;
    this.start = start;
    this.end = end;
    this.low = values[start];
    this.high = values[end - 1];
    this.centre = this.low / 2 + this.high / 2;
    this.radius = Math.max(this.high - this.centre, this.centre - this.low);
    this.isLeaf = end - start <= LEAF_SIZE || this.low === this.high;
    this.weight = this.weightBetween(start, end);
  }

  /** The weight of the values from one index up to another. */
  weightBetween(from: number, to: number): number {
    const { values, weights } = this.centres;
    if (!weights) return (to - from) / values.length;
    let weight = 0;
    for (let index = from; index < to; index++) weight += weights[index];
    return weight;
  }

  /** Where the upper half begins. Equal values stay together. */
  private middle(): number {
    const { values } = this.centres;
    let middle = (this.start + this.end) >>> 1;
    while (values[middle] === this.low) middle++;
    while (values[middle - 1] === values[middle]) middle--;
    return middle;
  }

  /** Pushes both halves on a stack, so that the lower or the upper one comes off first. */
  pushHalves(stack: MomentTree[], lowerFirst: boolean): void {
    this.lowerHalf ??= new MomentTree(this.centres, this.start, this.middle());
    this.upperHalf ??= new MomentTree(this.centres, this.lowerHalf.end, this.end);
    if (lowerFirst) stack.push(this.upperHalf, this.lowerHalf);
    else stack.push(this.lowerHalf, this.upperHalf);
  }

  /** Σ w sᵏ / k! for each k below TERMS, where s = (value − centre) / radius. */
  moments(): readonly number[] {
    if (this.knownMoments) return this.knownMoments;
    const { values } = this.centres;
    const moments: number[] = new Array(TERMS).fill(0);
    for (let index = this.start, next = index; index < this.end; index = next) {
      next = index + 1;
      if (next < this.end && values[next] === values[index]) next = countAtMost(values, values[index]);
      const s = (values[index] - this.centre) / this.radius;
      for (let k = 0, power = this.weightBetween(index, next); k < TERMS; k += 2, power *= s * s) {
        moments[k] += power;
        moments[k + 1] += power * s;
      }
    }
    for (let k = 2, factorial = 2; k < TERMS; factorial *= ++k) moments[k] /= factorial;
    this.knownMoments = moments;
    return moments;
  }
}
