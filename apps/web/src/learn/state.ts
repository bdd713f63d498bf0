import type { Span } from "../parts/controls.tsx";

interface Named {
  readonly label: string;
  readonly hint?: string;
}

/** One part of a lesson's state: a number within a span, or one of some words. */
export type Control<Value = number | string> = Named &
  (Value extends number
    ? { readonly start: number; readonly span: Span }
    : { readonly start: Value; readonly choices: readonly string[] });

/** The control of each part of a state, by its name in the address. */
export type Controls<State> = { readonly [Name in keyof State]: Control<State[Name]> };

export const SEED = { label: "Sample", start: 1, span: { min: 1, max: 999_999, whole: true } };

function allowed(control: Control, text: string | null): number | string {
  if ("choices" in control) return control.choices.find((choice) => choice === text) ?? control.start;
  const value = text?.trim() ? Number(text) : Number.NaN;
  if (Number.isNaN(value)) return control.start;
  const { min, max, whole } = control.span;
  return Math.min(max, Math.max(min, whole ? Math.round(value) : value));
}

/** The state that a query holds. What is missing or unreadable takes its first value, and numbers are clamped. */
export function stateOf<State>(controls: Controls<State>, query: string): State {
  const given = new URLSearchParams(query);
  const entries = Object.entries(controls) as [string, Control][];
  return Object.fromEntries(entries.map(([name, control]) => [name, allowed(control, given.get(name))])) as State;
}

/** The query that holds a state. */
export function queryOf(state: object): string {
  return new URLSearchParams(state as Record<string, string>).toString();
}
