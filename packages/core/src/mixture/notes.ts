import type { Note } from "@densitas/schemas";
import { counted, listed } from "../wording.ts";
import type { Component } from "./component.ts";
import type { Climb } from "./em.ts";
import type { MixtureOptions } from "./options.ts";
import { MAX_CHOSEN } from "./search.ts";

function place({ mean }: Component, { scale }: MixtureOptions): string {
  const shown = mean.slice(0, 4).map((value) => Number((scale === "log" ? Math.exp(value) : value).toPrecision(4)));
  return mean.length === 1 ? String(shown[0]) : `(${shown.join(", ")}${mean.length > 4 ? ", …" : ""})`;
}

/** Says which components collapsed, and whether EM stopped early. */
export function climbNotes({ components, converged, steps }: Climb, options: MixtureOptions): Note[] {
  const notes: Note[] = [];
  const held = components.filter((component) => component.held).map((component) => place(component, options));
  if (held.length > 0) {
    const subject = held.length > 1 ? `The components at ${listed(held)}` : `The component at ${held[0]}`;
    const message = `${subject} collapsed onto tied or lone values, where the likelihood has no maximum. The spread there was held at half the gap between neighbouring values.`;
    notes.push({ code: "collapsed-component", message });
  }
  if (!converged) {
    const message = `EM was stopped after ${counted(steps, "step")}, short of the maximum of the likelihood.`;
    notes.push({ code: "no-convergence", message });
  }
  return notes;
}

/** Says how many components BIC chose, on how many `drawn` rows if not on all, and what it passed over. */
export function choiceNotes(
  chosen: number,
  drawn: number | undefined,
  tied: Component | undefined,
  options: MixtureOptions,
): Note[] {
  const basis = drawn ? `, on a random ${counted(drawn, "row")}` : "";
  const limit = chosen === MAX_CHOSEN ? ", which is the most that it tries" : "";
  const choice = { code: "chosen-components", message: `BIC chose ${counted(chosen, "component")}${basis}${limit}.` };
  if (!tied) return [choice];
  const message = `Mixtures in which a component collapsed onto tied values, as one did at ${place(tied, options)}, were passed over.`;
  return [choice, { code: "collapsed-component", message }];
}
