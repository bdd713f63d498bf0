import { useState } from "preact/hooks";
import type { Dataset } from "./dataset.ts";

/** What was last entered in each form. */
const entered = new Map<string, unknown>();

/** The state of a form. It starts from what was last entered there, if this table has every column that that names. */
export function useKept<State>(
  form: string,
  { columns }: Dataset,
  fresh: State,
  columnsNamed: (state: State) => readonly (string | undefined)[],
): [State, (state: State) => void] {
  const [state, setState] = useState(() => {
    const last = entered.get(form) as State | undefined;
    const isAbsent = (name?: string): boolean => name !== undefined && !columns.some((column) => column.name === name);
    return last && !columnsNamed(last).some(isAbsent) ? last : fresh;
  });
  const enter = (next: State): void => {
    entered.set(form, next);
    setState(next);
  };
  return [state, enter];
}
