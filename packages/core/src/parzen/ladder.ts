/** A whole number of steps from the start, and the score there. */
interface Rung {
  readonly step: number;
  readonly score: number;
}

/**
 * Scores steps 0, −1, −2, … and then 1, 2, …, going on in each direction until the score is `patience` or more
 * below the best. Steps outside `lowest` to `highest` are not tried. Gives those that were, the best first.
 */
export function climbLadder(score: (step: number) => number, lowest: number, highest: number, patience = 0): Rung[] {
  const start = Math.max(Math.ceil(lowest), Math.min(0, Math.floor(highest)));
  const rungs: Rung[] = [];
  let best = -Infinity;
  const tryStep = (step: number): boolean => {
    const value = score(step);
    const promising = value > best - patience;
    if (value > -Infinity) rungs.push({ step, score: value });
    if (value > best) best = value;
    return promising;
  };
  tryStep(start);
  const atStart = best;
  let step = start - 1;
  while (step >= lowest && tryStep(step)) step--;
  // Where the way down has gained that much, the peak does not lie above.
  const foundBelow = atStart < best - patience;
  step = start + 1;
  while (!foundBelow && step <= highest && tryStep(step)) step++;
  return rungs.sort((a, b) => b.score - a.score);
}
