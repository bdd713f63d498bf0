import { dot, range } from "../../numeric/arrays.ts";
import { type Matrix, multiply, squareMatrix, transposed, type Vector, whiten } from "../../numeric/matrix.ts";

/** The log of a density, up to a constant, over a few unbounded coordinates. */
export type LogDensity = (point: Vector) => number;

/** Coordinates z in which a density is close to the standard normal: the point is centre + Σ zₖ axesₖ. */
export interface Frame {
  readonly centre: Vector;
  /** Lower-triangular. */
  readonly axes: Matrix;
}

/** The point at these coordinates. */
export function pointAt({ centre, axes }: Frame, z: Vector): number[] {
  return centre.map((value, at) => value + axes.reduce((total, axis, k) => total + z[k] * axis[at], 0));
}

/** The coordinates of a point. Axis k moves none past the kth, so they follow by substitution from the last one back. */
export function coordinatesOf(frame: Frame, point: Vector): number[] {
  const z = point.map(() => 0);
  for (let k = z.length - 1; k >= 0; k--) z[k] = (point[k] - pointAt(frame, z)[k]) / frame.axes[k][k];
  return z;
}

/** The value, slope and curvature (minus the second derivatives) at the centre, by steps of one along the axes. */
function expand(f: LogDensity, frame: Frame): { value: number; slope: number[]; curvature: number[][] } {
  const indices = range(frame.axes.length);
  const along = (sign: number, ...chosen: number[]): number => {
    const z = indices.map((k) => (chosen.includes(k) ? sign : 0));
    return f(pointAt(frame, z));
  };
  const value = f(frame.centre);
  const [ahead, behind] = [1, -1].map((sign) => indices.map((k) => along(sign, k)));
  const bends = indices.map((k) => 2 * value - ahead[k] - behind[k]);
  const curvature = squareMatrix(indices.length, (i, j) => (i === j ? bends[i] : 0));
  for (const i of indices) {
    for (let j = 0; j < i; j++) {
      curvature[i][j] = curvature[j][i] = (2 * value - along(1, i, j) - along(-1, i, j) - bends[i] - bends[j]) / 2;
    }
  }
  return { value, slope: indices.map((k) => (ahead[k] - behind[k]) / 2), curvature };
}

/** The frame with each axis stretched until one step along it lowers the density about as one sd does. */
function stretched(f: LogDensity, frame: Frame): Frame {
  const { centre } = frame;
  const peak = f(centre);
  const axes = frame.axes.map((axis) => {
    let length = 1;
    for (let attempt = 0; attempt < 200; attempt++) {
      const [ahead, behind] = [length, -length].map((step) => f(centre.map((value, at) => value + step * axis[at])));
      const bend = 2 * peak - ahead - behind;
      if (bend > 0.4 && bend < 2.5) break;
      length *= bend <= 0.4 ? 1.5 : bend < 10 ? 0.7 : 0.3;
    }
    return axis.map((value) => value * length);
  });
  return { centre, axes };
}

/** The frame of a density about its peak. `scales` are first guesses of its width along each coordinate. */
export function frameAt(f: LogDensity, peak: Vector, scales: Vector): Frame {
  const axes = squareMatrix(peak.length, (i, j) => (i === j ? scales[i] : 0));
  let frame = stretched(f, { centre: peak, axes });
  // A narrow ridge shows its direction roughly at first, and well once the axes follow it.
  for (let round = 0; round < 3; round++) {
    const whitening = whiten(expand(f, frame).curvature);
    if (!whitening) break;
    const columns = transposed(frame.axes);
    frame = stretched(f, {
      centre: peak,
      axes: whitening.matrix.map((row) => multiply(columns, row)),
    });
  }
  return frame;
}

/** A quadratic is held level beyond this many steps, so that it cannot outgrow a tail that falls only linearly. */
const FARTHEST = 10;

/** The quadratic that agrees with a function at the centre of a frame and one step around it. */
export function quadraticThrough(f: LogDensity, frame: Frame): LogDensity {
  const { value, slope, curvature } = expand(f, frame);
  return (point) => {
    const near = coordinatesOf(frame, point).map((step) => Math.max(-FARTHEST, Math.min(FARTHEST, step)));
    return value + dot(slope, near) - dot(near, multiply(curvature, near)) / 2;
  };
}
