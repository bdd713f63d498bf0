// A balanced k-d tree. Node n has the children 2n and 2n + 1, which halve its stretch of the reordered points; it
// is stored as its cut and its axis. Points lie in groups of four, column after column within a group.
// Differences are taken before scaling, so that a large offset costs no digits.
import { addProduct, both, itemAt, numberAt, splatAt } from "../lanes/block";
import { Nearest, place, review, settle, startSearch } from "./parts/nearest";
import { selectWeight } from "./parts/select";

const LEAF_POINTS = 64;

let nodes: usize = 0;
let order: usize = 0;
let cells: usize = 0;
/** During a search: the squared distance along each column from the query to the current node. */
let gaps: usize = 0;

/** Says what is searched. `distances` and `points` take the candidates, and need room for all points and 8 more. */
export function useNeighbors(
  size: i32,
  dimension: i32,
  scales: usize,
  weights: usize,
  distances: usize,
  points: usize,
  tie: f64,
): void {
  Nearest.size = size;
  Nearest.dimension = dimension;
  Nearest.scales = scales;
  Nearest.weights = weights;
  Nearest.distances = distances;
  Nearest.points = points;
  Nearest.tie = tie;
}

/** How many points the last search kept. */
export function neighborCount(): i32 {
  return Nearest.count;
}

/** Says where the tree lies: size / 2 + 8 numbers for the nodes, an index for each point, the points, and a 0 for each column. */
export function useTree(nodesAt: usize, orderAt: usize, cellsAt: usize, gapsAt: usize): void {
  nodes = nodesAt;
  order = orderAt;
  cells = cellsAt;
  gaps = gapsAt;
}

function middleOf(from: i32, to: i32): i32 {
  return ((from + to + 4) >>> 3) << 2;
}

function valueAt(at: i32, column: i32): f64 {
  return load<f64>(numberAt(cells, load<i32>(itemAt(order, at)) * Nearest.dimension + column));
}

/** Judged from some 16 to 32 of the points. */
function widestAxis(from: i32, to: i32): i32 {
  let widest = 0;
  let width = 0.0;
  for (let axis = 0; axis < Nearest.dimension; axis++) {
    let least = f64x2.splat(Infinity);
    let most = f64x2.splat(-Infinity);
    for (let at = from; at < to; at += (to - from) >> 4) {
      const value = f64x2.splat(valueAt(at, axis));
      least = f64x2.pmin(least, value);
      most = f64x2.pmax(most, value);
    }
    const own = f64x2.extract_lane(f64x2.sub(most, least), 0) * load<f64>(numberAt(Nearest.scales, axis));
    if (own > width) widest = axis;
    width = max(width, own);
  }
  return widest;
}

function split(node: i32, from: i32, to: i32): void {
  if (to - from <= LEAF_POINTS) return;
  const axis = widestAxis(from, to);
  const keys = Nearest.distances;
  for (let at = from; at < to; at++) store<f64>(numberAt(keys, at), valueAt(at, axis));
  const middle = middleOf(from, to);
  selectWeight(keys, order, from, to, <f64>(middle - from + 1), 0);
  store<f64>(numberAt(nodes, 2 * node), load<f64>(numberAt(keys, middle)));
  store<i32>(numberAt(nodes, 2 * node), axis, 8);
  split(2 * node, from, middle);
  split(2 * node + 1, middle, to);
}

/** Finds the nodes, and the order of the points, which for now lie row after row. */
export function buildTree(): void {
  for (let at = 0; at < Nearest.size; at++) store<i32>(itemAt(order, at), at);
  split(1, 0, Nearest.size);
}

function visitLeaf(query: usize, from: i32, to: i32): void {
  const dimension = Nearest.dimension;
  const scales = Nearest.scales;
  const bound = both(Nearest.bound);
  let count = Nearest.count;
  for (let at = from, cell = numberAt(cells, from * dimension); at < to; at += 4) {
    let first = f64x2.splat(0);
    let second = first;
    for (let column = 0; column < dimension; column++, cell += 32) {
      const value = splatAt(query, column);
      const scale = splatAt(scales, column);
      const a = f64x2.mul(f64x2.sub(v128.load(cell), value), scale);
      const b = f64x2.mul(f64x2.sub(v128.load(cell, 16), value), scale);
      first = addProduct(first, a, a);
      second = addProduct(second, b, b);
    }
    const within = i64x2.bitmask(f64x2.le(first, bound)) | (i64x2.bitmask(f64x2.le(second, bound)) << 2);
    if (within === 0) continue;
    const points = itemAt(order, at);
    place(count, f64x2.extract_lane(first, 0), load<i32>(points));
    count += within & 1;
    place(count, f64x2.extract_lane(first, 1), load<i32>(points, 4));
    count += (within >> 1) & 1;
    place(count, f64x2.extract_lane(second, 0), load<i32>(points, 8));
    count += (within >> 2) & 1;
    place(count, f64x2.extract_lane(second, 1), load<i32>(points, 12));
    count += within >> 3;
  }
  Nearest.count = count;
  review();
}

/** `reach` is the squared distance from the query to the node. */
function visit(query: usize, node: i32, from: i32, to: i32, reach: f64): void {
  if (to - from <= LEAF_POINTS) {
    visitLeaf(query, from, to);
    return;
  }
  const axis = load<i32>(numberAt(nodes, 2 * node), 8);
  const middle = middleOf(from, to);
  const gap =
    (load<f64>(numberAt(query, axis)) - load<f64>(numberAt(nodes, 2 * node))) *
    load<f64>(numberAt(Nearest.scales, axis));
  const left = gap < 0;
  visit(query, 2 * node + i32(!left), select(from, middle, left), select(middle, to, left), reach);
  const before = load<f64>(numberAt(gaps, axis));
  const farther = reach + (gap * gap - before);
  if (farther > Nearest.bound) return;
  store<f64>(numberAt(gaps, axis), gap * gap);
  visit(query, 2 * node + i32(left), select(middle, from, left), select(to, middle, left), farther);
  store<f64>(numberAt(gaps, axis), before);
}

/** Keeps the nearest points that weigh k, and gives the squared distance of the farthest. */
export function searchTree(query: usize, k: f64): f64 {
  startSearch(k);
  visit(query, 1, 0, Nearest.size, 0);
  return settle();
}
