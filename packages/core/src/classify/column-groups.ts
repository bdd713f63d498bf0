import type { SavedColumnGroups } from "@densitas/schemas";
import { constantScorer, rememberMarginals, type Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { pick, range } from "../numeric/arrays.ts";
import { STRIDE } from "../vector/scratch.ts";
import type { ClassFit, ClassModel } from "./class-model.ts";

/** The class model of some of a table's columns, which are in ascending order. */
export interface ColumnGroup {
  readonly columns: readonly number[];
  readonly model: ClassModel;
}

/** Runs a scorer on these columns of a block, in ascending order. */
export function onColumns(columns: readonly number[], scorer: Scorer): Scorer {
  const adjacent = columns.every((column, index) => column === columns[0] + index);
  return (scratch) => {
    const score = scorer(scratch);
    if (adjacent) return (input, rows, output) => score(input + columns[0] * STRIDE, rows, output);
    const own = scratch.block(columns.length);
    return (input, rows, output) => {
      columns.forEach((column, index) => {
        scratch.kernels.affine(input + column * STRIDE, rows, 1, 0, own + index * STRIDE);
      });
      score(own, rows, output);
    };
  };
}

/** Adds up the `count` columns that each of these scorers writes. */
function summed(scorers: readonly Scorer[], count: number): Scorer {
  return (scratch) => {
    const members = scorers.map((scorer) => scorer(scratch));
    const terms = scratch.block(count + 1);
    return (input, rows, output) => {
      members[0](input, rows, output);
      for (let member = 1; member < members.length; member++) {
        members[member](input, rows, terms);
        for (let index = 0; index < count; index++) {
          scratch.kernels.add(terms + index * STRIDE, rows, output + index * STRIDE);
        }
      }
    };
  };
}

function checkGroups(dimension: number, groups: readonly ColumnGroup[]): void {
  const used = groups.flatMap(({ columns }) => columns);
  const fits = ({ columns, model }: ColumnGroup): boolean =>
    columns.length === model.dimension &&
    model.classCount === groups[0].model.classCount &&
    columns.every((column, index) => column < (columns[index + 1] ?? dimension));
  if (groups.every(fits) && new Set(used).size === used.length) return;
  throw new DensitasError("invalid-parameter", "each group must have the same classes, and columns of its own");
}

/** Groups of columns that are independent within a class: p(x | class) = Π p(x_group | class). Other columns are ignored. */
export function columnGroups(
  dimension: number,
  groups: readonly ColumnGroup[],
  classCount = groups[0].model.classCount,
): ClassModel {
  checkGroups(dimension, groups);
  const scorerOf = (scorers: readonly Scorer[]): Scorer =>
    groups.length === 0
      ? constantScorer(range(classCount).fill(0))
      : summed(
          scorers.map((scorer, index) => onColumns(groups[index].columns, scorer)),
          classCount,
        );
  const marginals = groups.map(({ model }) => rememberMarginals((kept) => model.marginal(kept)));
  const incomplete = groups.map(({ model }) => model.incompleteScorer);
  return {
    kind: "column-groups",
    dimension,
    classCount,
    groups,
    scorer: scorerOf(groups.map(({ model }) => model.scorer)),
    incompleteScorer: incomplete.every((scorer) => scorer !== undefined) ? scorerOf(incomplete) : undefined,
    marginal(kept) {
      const places = new Map(kept.map((column, index) => [column, index]));
      const remaining = groups.flatMap(({ columns, model }, index) => {
        const own = range(columns.length).filter((at) => places.has(columns[at]));
        if (own.length === 0) return [];
        const moved = own.map((at) => places.get(columns[at]) as number);
        return [{ columns: moved, model: own.length === columns.length ? model : marginals[index](own) }];
      });
      return columnGroups(kept.length, remaining, classCount);
    },
    toJSON: (): SavedColumnGroups => ({
      kind: "column-groups",
      dimension,
      groups: groups.map(({ columns, model }) => ({ columns, model: model.toJSON() })),
    }),
  };
}

/** Joins fits to groups of columns into a fit to the table. A fit to all of them stays as it is. */
export function joinFits(
  dimension: number,
  fits: readonly { readonly columns: readonly number[]; readonly fit: ClassFit }[],
  notes: ClassFit["notes"] = [],
): ClassFit {
  const groups = fits.flatMap(({ columns, fit: { model } }) =>
    model.groups
      ? model.groups.map((inner) => ({ columns: pick(columns, inner.columns), model: inner.model }))
      : [{ columns, model }],
  );
  return {
    model: fits[0].columns.length === dimension ? fits[0].fit.model : columnGroups(dimension, groups),
    notes: [...notes, ...fits.flatMap(({ fit }) => fit.notes)],
    profile: fits.flatMap(({ columns, fit }) =>
      (fit.profile ?? []).map((part) => ({ ...part, columns: pick(columns, part.columns) })),
    ),
  };
}
