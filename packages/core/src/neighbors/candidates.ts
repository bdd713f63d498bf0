import { selectWeight } from "./select.ts";

/** Squared distances this close, in proportion, are a tie: rounding must not decide who votes. */
export const TIE = 1e-9;

/**
 * The nearest points that a search has met, enough of them to weigh k. They pile up unsorted and are
 * thinned by selection now and then, which costs less than a heap.
 */
export class Candidates {
  /** Squared distances of the first `count` points. */
  distances: Float64Array;
  points: Int32Array;
  count = 0;
  /** No point beyond this squared distance can be among the nearest. */
  bound = Infinity;
  private readonly weights: Float64Array | undefined;
  private wanted = 0;
  private limit = 0;
  private weight = 0;

  constructor(weights: Float64Array | undefined) {
    this.weights = weights;
    this.distances = new Float64Array(64);
    this.points = new Int32Array(64);
  }

  /** Starts a search for the points that weigh k. */
  start(k: number): void {
    this.count = 0;
    this.weight = 0;
    this.bound = Infinity;
    this.limit = 0;
    // Weights such as 0.1 do not add up exactly.
    this.wanted = this.weights ? k * (1 - 1e-12) : Math.ceil(k);
  }

  /** Takes a point that is within the bound. */
  offer(distance: number, point: number): void {
    if (this.count === this.points.length) this.grow();
    this.distances[this.count] = distance;
    this.points[this.count++] = point;
    this.weight += this.weights ? this.weights[point] : 1;
  }

  /** Tightens the bound, if enough points have come for that to pay. */
  review(): void {
    if (this.count >= this.limit && this.weight >= this.wanted) this.settle();
  }

  /** Gives the squared distance at which the weight reaches k, and keeps the points up to it, ties included. */
  settle(): number {
    const { distances, points, count } = this;
    const last = selectWeight(distances, points, 0, count, this.wanted, this.weights);
    const radius = distances[last];
    // A negative distance comes from a search that leaves out a constant term.
    const bound = radius > 0 ? radius * (1 + TIE) : radius;
    let kept = last + 1;
    for (let at = kept; at < count; at++) {
      if (distances[at] > bound) continue;
      distances[kept] = distances[at];
      points[kept++] = points[at];
    }
    this.count = kept;
    this.bound = bound;
    this.limit = kept + (kept >> 1) + 4;
    return radius;
  }

  private grow(): void {
    const [distances, points] = [new Float64Array(2 * this.count), new Int32Array(2 * this.count)];
    distances.set(this.distances);
    points.set(this.points);
    this.distances = distances;
    this.points = points;
  }
}
