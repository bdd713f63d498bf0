// The state of a search for neighbours. The nearest points met so far pile up unsorted, and are thinned by
// selection now and then, which costs less than a heap.
import { itemAt, numberAt } from "../../lanes/block";
import { bisect } from "./bisect";
import { selectWeight, weightOf } from "./select";

// biome-ignore lint/complexity/noStaticOnlyClass: these are the globals that several files share
export class Nearest {
  static size: i32;
  static dimension: i32;
  /** What the difference along each column is multiplied by. */
  static scales: usize;
  /** Of each point, or 0 where all are 1. */
  static weights: usize;
  /** The squared distances of the first `count` candidates, and their indices. */
  static distances: usize;
  static points: usize;
  static count: i32;
  /** No point beyond this squared distance can be among the nearest. */
  static bound: f64;
  /** Squared distances this close, in proportion, are a tie. */
  static tie: f64;
  static wanted: f64;
  /** How many candidates there may be before they are thinned. */
  static limit: i32;
}

/** Starts a search for the points that weigh k. */
export function startSearch(k: f64): void {
  Nearest.count = 0;
  Nearest.limit = 0;
  Nearest.bound = Infinity;
  // Weights such as 0.1 do not add up exactly.
  Nearest.wanted = k * (1 - 1e-12);
}

/** Writes a candidate at this place, which is taken only if the count moves past it. */
export function place(at: i32, distance: f64, point: i32): void {
  store<f64>(numberAt(Nearest.distances, at), distance);
  store<i32>(itemAt(Nearest.points, at), point);
}

/** Moves the candidates within the bound to the front, without a branch, and gives how many they are. */
function keepWithin(distances: usize, points: usize, count: i32, bound: f64): i32 {
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const distance = load<f64>(numberAt(distances, at));
    store<f64>(numberAt(distances, kept), distance);
    store<i32>(itemAt(points, kept), load<i32>(itemAt(points, at)));
    kept += i32(distance <= bound);
  }
  return kept;
}

/** Gives the squared distance at which the weight reaches k, and keeps the points up to it, ties included. */
export function settle(): f64 {
  const distances = Nearest.distances;
  const count = Nearest.count;
  let radius = Nearest.weights ? -1.0 : bisect(distances, count, <i32>ceil(Nearest.wanted));
  if (radius < 0) {
    const last = selectWeight(distances, Nearest.points, 0, count, Nearest.wanted, Nearest.weights);
    radius = load<f64>(numberAt(distances, last));
  }
  Nearest.bound = radius * (1 + Nearest.tie);
  Nearest.count = keepWithin(distances, Nearest.points, count, Nearest.bound);
  Nearest.limit = Nearest.count + (Nearest.count >> 1) + 6;
  return radius;
}

/** Tightens the bound, if enough candidates have come for that to pay. */
export function review(): void {
  if (Nearest.count < Nearest.limit) return;
  if (Nearest.bound < Infinity || weightOf(Nearest.points, 0, Nearest.count, Nearest.weights) >= Nearest.wanted)
    settle();
  else Nearest.limit = Nearest.count + (Nearest.count >> 2);
}
