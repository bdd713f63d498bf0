// A member gives each class a mixture of Student t densities, one for each of its parts.
import { logRising } from "../bayes/multivariate-t.ts";
import type { Scorer } from "../density/scorer.ts";
import { sum } from "../numeric/arrays.ts";
import { type Scratch, STRIDE, withScratch } from "../vector/scratch.ts";
import { distancesOf, type Shape } from "./distances.ts";
import type { Summaries } from "./layout.ts";

/** The two kinds of tail: 0 for that of the posterior predictive, 1 for a heavy one. */
export const TAILS = [0, 1];
const HEAVY_DF = 8;

/** Scorers that write, for each tail asked for, a column of log densities for each class. */
export interface MemberScorers {
  readonly complete: Scorer;
  readonly incomplete: Scorer;
}

/** A part's Student t, whose scale matrix is its covariance × (1 + 1 / weight), for the doubt about its mean. */
interface Student {
  readonly df: number;
  /** df × (1 + 1 / weight) */
  readonly width: number;
  /** The log of the part's share of its class, plus the normalising constant for this many cells but for |Σ|. */
  constant(count: number): number;
}

function student(df: number, weight: number, share: number): Student {
  const width = df * (1 + 1 / Math.max(1, weight));
  const known: number[] = [];
  const constant = (count: number): number =>
    (known[count] ??= Math.log(share) + logRising(df / 2, count / 2) - (count * Math.log(Math.PI * width)) / 2);
  return { df, width, constant };
}

/** Sums the densities of each class's parts, in logs. Overwrites the terms. */
function sumParts(scratch: Scratch, sizes: readonly number[]): (terms: number, rows: number, output: number) => void {
  const zeros = scratch.store(new Array(Math.max(...sizes)).fill(0));
  return (terms, rows, output) => {
    let first = terms;
    for (let index = 0; index < sizes.length; index++) {
      if (sizes[index] === 1) scratch.kernels.affine(first, rows, 1, 0, output + index * STRIDE);
      else scratch.kernels.logSumExp(first, sizes[index], rows, zeros, output + index * STRIDE);
      first += sizes[index] * STRIDE;
    }
  };
}

/** The member of this shape, over a block that holds the layout's columns. Its tails share their distances. */
export function memberScorers(layout: Summaries, shape: Shape, tails: readonly number[]): MemberScorers {
  const { classes, columns } = layout;
  const { logDeterminants, complete, partial } = distancesOf(layout, shape);
  const sizes = classes.map(({ length }) => length);
  const totals = classes.map((parts) => sum(parts.map(({ weight }) => weight)));
  const students = tails.map((tail) =>
    classes.flatMap((parts, index) =>
      parts.map(({ weight }) => {
        const rows = shape.strength === null ? sum(totals) : weight + shape.strength;
        return student(tail === 0 ? rows : HEAVY_DF, weight, weight / totals[index]);
      }),
    ),
  );
  const constants = students.map((own) => own.map((t, part) => t.constant(columns.length) - logDeterminants[part] / 2));
  const count = partial.length;
  return {
    complete(scratch) {
      const [measure, addUp] = [complete(scratch), sumParts(scratch, sizes)];
      return (input, rows, output) =>
        withScratch(({ kernels }) => {
          const [distances, terms] = [scratch.block(count), scratch.block(count)];
          measure(input, rows, distances);
          for (let tail = 0; tail < tails.length; tail++) {
            for (let part = 0; part < count; part++) {
              const { df, width } = students[tail][part];
              const term = terms + part * STRIDE;
              kernels.affine(distances + part * STRIDE, rows, 1 / width, 0, term);
              kernels.logarithmsOfOnePlus(term, rows, term);
              kernels.affine(term, rows, -(df + columns.length) / 2, constants[tail][part], term);
            }
            addUp(terms, rows, output + tail * sizes.length * STRIDE);
          }
        });
    },
    incomplete(scratch) {
      const addUp = sumParts(scratch, sizes);
      return (input, rows, output) =>
        withScratch(() => {
          const [measured, terms] = [scratch.block(3), scratch.block(tails.length * count)];
          for (let part = 0; part < count; part++) {
            // Each part is set up anew for each block, or hundreds of them would each hold a block of memory.
            withScratch(() => partial[part](scratch)(input, rows, measured));
            const { numbers } = scratch;
            for (let tail = 0; tail < tails.length; tail++) {
              const { df, width, constant } = students[tail][part];
              const term = (terms + (tail * count + part) * STRIDE) / 8;
              for (let row = 0, at = measured / 8; row < rows; row++, at++) {
                const distance = numbers[at];
                const logDeterminant = numbers[at + STRIDE / 8];
                const cells = numbers[at + (2 * STRIDE) / 8];
                numbers[term + row] =
                  constant(cells) - (logDeterminant + (df + cells) * Math.log1p(distance / width)) / 2;
              }
            }
          }
          for (let tail = 0; tail < tails.length; tail++) {
            addUp(terms + tail * count * STRIDE, rows, output + tail * sizes.length * STRIDE);
          }
        });
    },
  };
}
