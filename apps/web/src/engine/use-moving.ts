import type { Chart } from "@densitas/schemas";
import { useEffect, useState } from "preact/hooks";
import type { JobAnswer } from "./requests.ts";

/** A value that has stood this long is no longer being dragged. */
const SETTLING_MILLISECONDS = 300;

/** Whether the value has just changed, as it does under a moving slider. */
export function useMoving(value: unknown): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled !== value;
}

/** The charts of the last full answer, each replaced by its like in the first of the quick answers that has one. */
export function newestCharts(full: JobAnswer | undefined, ...quick: readonly (JobAnswer | undefined)[]): Chart[] {
  const newer = quick.flatMap((answer) => answer?.charts ?? []);
  return (full?.charts ?? []).map((chart) => newer.find(({ id }) => id === chart.id) ?? chart);
}
