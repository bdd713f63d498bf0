import type { Logs, Moments } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { expGap, logGap, logRatio } from "../numeric/gaps.ts";
import { eachLane, type VectorFormula } from "../vector/lanes.ts";
import { withScratch } from "../vector/scratch.ts";
import { accumulateMoments, meanOf } from "./moments.ts";

type Rows = Pick<Sample, "columns" | "weights">;

/** What a summary of logs holds besides their mean. */
export interface LogsWanted {
  readonly scatter?: boolean;
  /** Set to summarise 1 − x in place of x. */
  readonly complement?: boolean;
}

/** Whether values are so close that their differences are exact, and say more than their logs. */
function isNarrow(min: number, max: number): boolean {
  return max < 2 * min;
}

/** x ↦ log(x / origin), for values from min to max. */
export function logRatios(origin: number, min: number, max: number): VectorFormula {
  if (isNarrow(min, max) && origin > 1e-300) return (lanes, x) => lanes.log1p(lanes.centred(x, origin, 1 / origin));
  return (lanes, x) => lanes.centred(lanes.log(x), Math.log(origin), 1);
}

/** The moments of a formula of the values. */
function momentsOf({ columns: [values], weights }: Rows, formula: VectorFormula): Moments {
  return withScratch((scratch) => {
    const moments = accumulateMoments(scratch, 1);
    const results = scratch.block(1);
    eachLane(values, weights, (lanes, x) => {
      const lane = formula(lanes, x);
      // The moments need the spare memory in which the formula worked.
      if (lane !== x) scratch.copy(lane, lanes.rows, results);
      moments.add(lane === x ? x : results, lanes.rows, lanes.weights ?? 0);
    });
    return moments.result();
  });
}

/** The weighted means of u and of u − log(1 + u), where u = (x − centre) × factor. */
function narrowPass({ columns: [values], weights }: Rows, centre: number, factor: number, weight: number): number[] {
  let [excess, gap] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    const u = (values[row] - centre) * factor;
    const share = weights ? weights[row] : 1;
    excess += share * u;
    gap += share * logGap(u);
  }
  return [excess / weight, gap / weight];
}

/** The summary of the logs of positive values, which keeps its digits however close together they lie. */
export function summarizeLogs(rows: Rows, { scatter, complement = false }: LogsWanted = {}): Logs {
  let logSum = 0;
  const values = momentsOf(rows, (lanes, x) => {
    if (complement) lanes.affine(x, -1, 1, x);
    if (!scatter) logSum += lanes.sumLogs(x);
    return x;
  });
  const [weight, [origin], [min], [max]] = [values.weight, meanOf(values), values.min, values.max];
  const ratios = scatter ? momentsOf(rows, logRatios(origin, min, max)) : undefined;
  let offset = ratios ? meanOf(ratios)[0] : logSum / weight - Math.log(origin);
  let gap = -offset;
  if (!(gap > 1e-4 * Math.max(1, Math.abs(Math.log(origin))))) {
    const [excess, meanGap] = narrowPass(
      rows,
      complement ? 1 - origin : origin,
      (complement ? -1 : 1) / origin,
      weight,
    );
    if (Number.isFinite(meanGap)) [offset, gap] = [excess - meanGap, meanGap - logGap(excess)];
  }
  const logs: Logs = { kind: "logs", weight, origin, offset, gap: Math.max(0, gap), min, max };
  return ratios ? { ...logs, scatter: ratios.scatter[0][0] } : logs;
}

/** The summary of both sets of rows together. */
export function mergeLogs(a: Logs, b: Logs): Logs {
  const weight = a.weight + b.weight;
  const [aShare, bShare] = [a.weight / weight, b.weight / weight];
  const distance = logRatio(b.origin, a.origin) + (b.offset - a.offset);
  // Each part's arithmetic mean, as a log over the joint geometric mean.
  const [aLog, bLog] = [a.gap - bShare * distance, b.gap + aShare * distance];
  const top = Math.max(aLog, bLog);
  const gap =
    top < 1
      ? Math.log1p(aShare * (expGap(aLog) + a.gap) + bShare * (expGap(bLog) + b.gap))
      : top + Math.log(aShare * Math.exp(aLog - top) + bShare * Math.exp(bLog - top));
  const [larger, offset] = a.origin >= b.origin ? [a, bShare * distance] : [b, -aShare * distance];
  const [min, max] = [Math.min(a.min, b.min), Math.max(a.max, b.max)];
  const logs: Logs = { kind: "logs", weight, origin: larger.origin, offset: larger.offset + offset, gap, min, max };
  if (a.scatter === undefined || b.scatter === undefined) return logs;
  return { ...logs, scatter: a.scatter + b.scatter + a.weight * bShare * distance ** 2 };
}

/** The arithmetic mean of the values. */
export function arithmeticMean({ origin, offset, gap }: Logs): number {
  return origin + origin * Math.expm1(offset + gap);
}
