import type { Chart } from "@densitas/schemas";
import type { Controls } from "./state.ts";

/** A formula in the notation of `Formula`, with what it comes to now. */
export type Worked = readonly [name: string, formula: string, value?: string];

/** What a lesson shows in one state. */
export interface Shown<State> {
  readonly figures: readonly (readonly [name: string, value: string, detail?: string])[];
  readonly charts: readonly Chart[];
  readonly table?: {
    readonly label: string;
    readonly head: readonly string[];
    readonly rows: readonly (readonly string[])[];
    readonly marked?: number;
  };
  readonly formulas: readonly Worked[];
  /** Controls that have no bearing on this state. */
  readonly idle?: readonly (keyof State)[];
  /** A button that changes the state. */
  readonly action?: { readonly label: string; readonly change: Partial<State> };
}

/** Every lesson draws its sample from a seed. */
export interface Seeded {
  readonly seed: number;
}

/** A lesson, apart from its view. */
export interface Lesson<State extends Seeded = Seeded> {
  /** Its name in the address. */
  readonly name: string;
  readonly title: string;
  readonly paragraphs: readonly string[];
  /** Things to try, each with the state to start from. */
  readonly prompts: readonly (readonly [text: string, from: Partial<State>])[];
  readonly controls: Controls<State>;
  /** A pure function of the state. */
  show(state: State): Shown<State>;
}
