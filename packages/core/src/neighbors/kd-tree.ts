import type { Candidates } from "./candidates.ts";
import { type Index, type Points, rowMajor, type Search, squaredDistance } from "./points.ts";
import { selectWeight } from "./select.ts";

const LEAF_POINTS = 24;

/** A balanced k-d tree. Node n has the children 2n and 2n + 1, which halve its stretch of the reordered points. */
class KdTree implements Search {
  private readonly cells: Float64Array;
  private readonly order: Int32Array;
  private readonly scales: Float64Array;
  private readonly axes: Uint16Array;
  private readonly cuts: Float64Array;
  /** During a search: the squared distance along each column from the query to the current node. */
  private readonly gaps: Float64Array;
  private queries: Float64Array = new Float64Array(0);

  constructor(points: Points) {
    const { size, scales } = points;
    const nodes = 2 ** Math.ceil(Math.log2(size / LEAF_POINTS + 1));
    this.scales = scales;
    this.axes = new Uint16Array(nodes);
    this.cuts = new Float64Array(nodes);
    this.gaps = new Float64Array(scales.length);
    this.order = new Int32Array(size);
    for (let row = 0; row < size; row++) this.order[row] = row;
    this.build(points.columns, new Float64Array(size), 1, 0, size);
    const columns = points.columns.map((values) => values.map((_, at) => values[this.order[at]]));
    this.cells = rowMajor({ ...points, columns });
  }

  prepare(queries: Float64Array): void {
    this.queries = queries;
  }

  find(query: number, k: number, found: Candidates): void {
    found.start(k);
    this.visit(query * this.scales.length, 1, 0, this.order.length, 0, found);
  }

  private visit(query: number, node: number, low: number, high: number, reach: number, found: Candidates): void {
    const { scales, queries, gaps } = this;
    if (high - low <= LEAF_POINTS) {
      const { cells, order } = this;
      const { bound } = found;
      for (let at = low; at < high; at++) {
        const distance = squaredDistance(queries, query, cells, at * scales.length, scales);
        if (distance <= bound) found.offer(distance, order[at]);
      }
      found.review();
      return;
    }
    const axis = this.axes[node];
    const middle = (low + high) >>> 1;
    const gap = (queries[query + axis] - this.cuts[node]) * scales[axis];
    if (gap < 0) this.visit(query, 2 * node, low, middle, reach, found);
    else this.visit(query, 2 * node + 1, middle, high, reach, found);
    const before = gaps[axis];
    const farther = reach + (gap * gap - before);
    if (farther > found.bound) return;
    gaps[axis] = gap * gap;
    if (gap < 0) this.visit(query, 2 * node + 1, middle, high, farther, found);
    else this.visit(query, 2 * node, low, middle, farther, found);
    gaps[axis] = before;
  }

  private build(columns: readonly Float64Array[], keys: Float64Array, node: number, low: number, high: number): void {
    if (high - low <= LEAF_POINTS) return;
    const { order } = this;
    const axis = this.widestAxis(columns, low, high);
    const values = columns[axis];
    for (let at = low; at < high; at++) keys[at] = values[order[at]];
    const middle = (low + high) >>> 1;
    selectWeight(keys, order, low, high, middle - low + 1);
    this.axes[node] = axis;
    this.cuts[node] = keys[middle];
    this.build(columns, keys, 2 * node, low, middle);
    this.build(columns, keys, 2 * node + 1, middle, high);
  }

  /** Judged from some 16 to 32 of the points. */
  private widestAxis(columns: readonly Float64Array[], low: number, high: number): number {
    const step = (high - low) >>> 4;
    let [widest, width] = [0, 0];
    for (let axis = 0; axis < columns.length; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let at = low; at < high; at += step) {
        const value = columns[axis][this.order[at]];
        if (value < least) least = value;
        if (value > most) most = value;
      }
      if ((most - least) * this.scales[axis] <= width) continue;
      widest = axis;
      width = (most - least) * this.scales[axis];
    }
    return widest;
  }
}

/** Indexes points in a k-d tree. */
export function kdTree(points: Points): Index {
  const tree = new KdTree(points);
  return () => tree;
}
