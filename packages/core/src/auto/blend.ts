import type { SavedBlend } from "@densitas/schemas";
import type { ClassModel } from "../classify/class-model.ts";
import { onColumns } from "../classify/column-groups.ts";
import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { pick } from "../numeric/arrays.ts";
import { cellAt } from "../numeric/matrix.ts";
import { STRIDE } from "../vector/scratch.ts";
import { standardize, yeoJohnson } from "./axes.ts";
import { type Layout, marginalLayout } from "./layout.ts";
import { type MemberScorers, memberScorers, TAILS } from "./member.ts";

type Parts = Omit<SavedBlend, "kind">;

function checkLayout({ columns, diagonal, pooled, ranges, classes, members }: Layout, blend: Parts): void {
  const cells = diagonal ? columns.length : cellAt(columns.length, 0);
  const shared = members.every(({ strength }) => strength === null);
  const sound =
    columns.length > 0 &&
    columns.every((column, at) => column < (columns[at + 1] ?? blend.axes.length)) &&
    pooled.length === cells &&
    ranges.length === columns.length &&
    classes.length === blend.classCount &&
    classes
      .flat()
      .every(({ mean, scatter }) => mean.length === columns.length && (scatter ? scatter.length === cells : shared));
  if (!sound) throw new DensitasError("invalid-parameter", "the sizes within a layout of the blend do not agree");
}

/** Σ exponent × log density, over the members and their tails. */
function blendScorers({ classCount, axes, layouts }: Parts): MemberScorers {
  const members = layouts.flatMap((layout) =>
    layout.members.map((member) => {
      const tails = TAILS.filter((tail) => member.exponents[tail] > 0);
      const { complete, incomplete } = memberScorers(layout, member, tails);
      return {
        warped: layout.warped,
        exponents: pick(member.exponents, tails),
        complete: onColumns(layout.columns, complete),
        incomplete: onColumns(layout.columns, incomplete),
      };
    }),
  );
  const warps = layouts.some(({ warped }) => warped);
  const scorerOf =
    (kind: keyof MemberScorers): Scorer =>
    (scratch) => {
      const scores = members.map((member) => member[kind](scratch));
      const [plain, warped] = [scratch.block(axes.length), scratch.block(axes.length)];
      const terms = scratch.block(TAILS.length * classCount);
      return (input, rows, output) => {
        const { numbers, kernels } = scratch;
        for (let column = 0; column < axes.length; column++) {
          const axis = axes[column];
          for (let row = 0, at = (column * STRIDE) / 8; row < rows; row++, at++) {
            const z = standardize(numbers[input / 8 + at], axis);
            numbers[plain / 8 + at] = z;
            if (warps) numbers[warped / 8 + at] = yeoJohnson(z, axis.power);
          }
        }
        for (let index = 0; index < classCount; index++) scratch.fill(output + index * STRIDE, rows, 0);
        members.forEach((member, at) => {
          scores[at](member.warped ? warped : plain, rows, terms);
          for (let column = 0; column < member.exponents.length * classCount; column++) {
            const term = terms + column * STRIDE;
            kernels.affine(term, rows, member.exponents[Math.floor(column / classCount)], 0, term);
            kernels.add(term, rows, output + (column % classCount) * STRIDE);
          }
        });
      };
    };
  return { complete: scorerOf("complete"), incomplete: scorerOf("incomplete") };
}

/**
 * The product of tempered members, Π p(x | class)^exponent. No class prior enters it, so priors and costs
 * can be changed freely. A missing cell is integrated out of each member.
 */
export function blendOf(parts: Parts): ClassModel {
  const { classCount, axes, layouts } = parts;
  for (const layout of layouts) checkLayout(layout, parts);
  const { complete, incomplete } = blendScorers(parts);
  return {
    kind: "blend",
    dimension: axes.length,
    classCount,
    scorer: complete,
    incompleteScorer: incomplete,
    marginal: (kept) =>
      blendOf({
        classCount,
        axes: pick(axes, kept),
        layouts: layouts.map((layout) => marginalLayout(layout, kept)).filter(({ columns }) => columns.length > 0),
      }),
    toJSON: (): SavedBlend => ({ kind: "blend", classCount, axes, layouts }),
  };
}
