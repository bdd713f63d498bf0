import { useEffect, useState } from "preact/hooks";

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
