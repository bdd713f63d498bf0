import type { Variable } from "@densitas/core";
import { listed, nameFinder, optionError, quoted } from "@densitas/core/internal";
import type { Chart, Pictures } from "@densitas/schemas";

type Unnamed<Kind> = Kind extends Chart ? Omit<Kind, "id"> : never;

/** A chart without its name, or nothing where there is nothing to show. */
export type Drawing = Unnamed<Chart> | undefined;

/** A chart that is computed only when it is asked for. `axes` names the columns that the user wants. */
export type Picture = readonly [id: string, draw: (axes?: readonly string[]) => Drawing];

/** The charts of a job, the main one first. They cost nothing until `draw` is called. */
export interface Gallery {
  /** The names of the charts that it may have. */
  readonly names: readonly string[];
  draw(wanted?: Pictures): Chart[];
}

/** The gallery of these pictures; those that do not apply are given as false or undefined. */
export function gallery(...given: readonly (Picture | false | undefined)[]): Gallery {
  const pictures = given.filter((picture) => typeof picture === "object");
  return {
    names: pictures.map(([id]) => id),
    draw: ({ only, axes } = {}) =>
      pictures.flatMap(([id, draw]) => {
        const drawing = !only || only.includes(id) ? draw(axes) : undefined;
        return drawing ? [{ ...drawing, id }] : [];
      }),
  };
}

/** The indices of the numeric variables that the user named for the axes. */
export function namedAxes(names: readonly string[], variables: readonly Variable[]): number[] {
  const find = nameFinder(variables.map(({ name }) => name));
  const indices = names.map(find);
  const numeric = indices.every((index) => index >= 0 && !variables[index].categories);
  if (numeric && names.length <= 2 && new Set(indices).size === indices.length) return indices;
  const choices = listed(variables.filter(({ categories }) => !categories).map(({ name }) => quoted(name)));
  throw optionError("axes", `--axes takes one or two of the model's numeric columns: ${choices}`);
}
