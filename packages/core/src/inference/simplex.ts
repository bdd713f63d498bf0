import type { Vector } from "../numeric/matrix.ts";
import { added } from "./information.ts";

/** A point near the minimum of f, by Nelder and Mead's method. It needs no derivatives, so kinks and walls do no harm. */
export function simplexMinimum(f: (point: Vector) => number, start: Vector, step: number, tolerance: number): Vector {
  const at = (point: Vector): { point: Vector; value: number } => ({ point, value: f(point) });
  const toward = (from: Vector, to: Vector, share: number) => at(added(from, added(to, from, -1), share));
  let corners = [
    start,
    ...start.map((_, axis) => start.map((part, other) => (other === axis ? part + step : part))),
  ].map(at);
  const last = start.length;
  for (let count = 0; ; count++) {
    corners.sort((a, b) => a.value - b.value);
    const [best, worst] = [corners[0], corners[last]];
    const close = count > 2 * last && worst.value - best.value < tolerance * (1 + Math.abs(best.value));
    if (close || count > 100 * last) return best.point;
    const centre = corners.slice(0, last).reduce(
      (total, { point }) => added(total, point, 1 / last),
      start.map(() => 0),
    );
    let next = toward(centre, worst.point, -1);
    if (next.value < best.value) {
      const farther = toward(centre, worst.point, -2);
      if (farther.value < next.value) next = farther;
    } else if (!(next.value < corners[last - 1].value)) {
      next = toward(centre, worst.point, next.value < worst.value ? -0.5 : 0.5);
    }
    if (next.value < worst.value) corners[last] = next;
    else corners = corners.map((corner) => (corner === best ? best : toward(best.point, corner.point, 0.5)));
  }
}
