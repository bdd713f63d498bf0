import type { Curve } from "./roots.ts";

/** The top of a curve. */
export interface Peak {
  readonly x: number;
  readonly value: number;
}

const GOLDEN = 0.3819660112501051;

/** The maximum of a function with one peak between two points, by parabolas and golden sections. It may have kinks. */
export function maximizeBetween(
  f: Curve,
  from: number,
  to: number,
  tolerance = 1e-9 * (to - from),
  inside?: Peak,
): Peak {
  const at = (x: number): Peak => ({ x, value: f(x) });
  let [low, high] = [from, to];
  let best = inside ?? at(low + GOLDEN * (high - low));
  let [second, third] = [best, best];
  let [step, earlierStep] = [0, 0];
  for (;;) {
    const least = tolerance + 2 * Number.EPSILON * Math.abs(best.x);
    const wider = best.x - low > high - best.x ? low - best.x : high - best.x;
    if (!(Math.abs(wider) > 2 * least)) return best;
    const r = (best.x - second.x) * (best.value - third.value);
    const q = (best.x - third.x) * (best.value - second.value);
    const vertex = ((best.x - second.x) * r - (best.x - third.x) * q) / (2 * (q - r));
    const sound = Math.abs(vertex) < Math.abs(earlierStep) / 2 && best.x + vertex > low && best.x + vertex < high;
    earlierStep = sound ? step : wider;
    step = sound ? vertex : GOLDEN * wider;
    if (Math.abs(step) < least) step = Math.sign(wider) * least;
    const trial = at(best.x + step);
    const better = trial.value > best.value;
    const dropped = better ? best.x : trial.x;
    if (better === step > 0) low = dropped;
    else high = dropped;
    if (better) [best, second, third] = [trial, best, second];
    else if (trial.value > second.value || second === best) [second, third] = [trial, second];
    else if (trial.value > third.value || third === best || third === second) third = trial;
  }
}

/** The maximum of a function with one peak, bracketed by ever longer steps from a guess. Undefined if it only rises. */
export function maximizeFrom(f: Curve, guess: number, step: number, tolerance = 1e-9 * step): Peak | undefined {
  let behind: Peak = { x: guess, value: f(guess) };
  let best: Peak = { x: guess + step, value: f(guess + step) };
  if (best.value < behind.value) [behind, best] = [best, behind];
  for (let count = 0; count < 40; count++) {
    const x = best.x + 2 * (best.x - behind.x);
    const ahead = { x, value: f(x) };
    if (ahead.value < best.value)
      return maximizeBetween(f, Math.min(behind.x, x), Math.max(behind.x, x), tolerance, best);
    [behind, best] = [best, ahead];
  }
  return undefined;
}
