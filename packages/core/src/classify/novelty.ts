import type { Regions } from "@densitas/schemas";
import { type Sample, selectColumns } from "../data/sample.ts";
import { type Scorer, scoreSample } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { distanceScorer, partialDistanceScorer } from "../gaussian/scorers.ts";
import { range } from "../numeric/arrays.ts";
import { squareMatrix, whiten } from "../numeric/matrix.ts";
import { STRIDE } from "../vector/scratch.ts";

type Region = Regions["classes"][number];

/** How many standard deviations from every class one cell must lie to make its row novel by itself. */
const CELL_RADIUS = 7;

/**
 * The Mahalanobis distance within which a row of this many cells is ordinary. Normal rows lie near √count,
 * and about one in a million or fewer beyond this; the rest of the margin is for classes that are not normal.
 */
function radius(count: number): number {
  return 1.5 * Math.sqrt(count) + 3.5;
}

function damaged(): DensitasError {
  return new DensitasError("invalid-model", "the model's regions of ordinary rows are damaged");
}

/** Refuses regions that do not suit a model of this size. */
export function checkRegions({ columns, classes }: Regions, dimension: number): void {
  const sized = (list: readonly unknown[]): boolean => list.length === columns.length;
  const fits = ({ centre, sds, correlations }: Region): boolean =>
    sized(centre) &&
    sized(sds) &&
    (!correlations || (sized(correlations) && correlations.every((row, i) => row.length === i)));
  if (!classes.every(fits) || columns.some((column) => column >= dimension)) throw damaged();
}

/** Scorers of the squared distance from a class: of complete rows, and of any, with the count of cells two columns on. */
function distancesFrom({ centre, sds, correlations }: Region): { complete: Scorer; incomplete: Scorer } {
  if (correlations) {
    const correlation = (i: number, j: number): number => (i === j ? 1 : correlations[Math.max(i, j)][Math.min(i, j)]);
    const whitening = whiten(squareMatrix(sds.length, (i, j) => correlation(i, j) * sds[i] * sds[j]));
    if (!whitening) throw damaged();
    return { complete: distanceScorer(centre, whitening), incomplete: partialDistanceScorer(centre, whitening) };
  }
  const scales = sds.map((sd) => 1 / sd);
  return {
    complete: (scratch) => {
      const [middle, factors] = [scratch.store(centre), scratch.store(scales)];
      return (input, rows, output) => scratch.kernels.scaledDistances(input, sds.length, rows, middle, factors, output);
    },
    incomplete: (scratch) => (input, rows, output) => {
      const { numbers } = scratch;
      for (let row = 0; row < rows; row++) {
        let [distance, count] = [0, 0];
        for (let column = 0; column < scales.length; column++) {
          const z = (numbers[(input + column * STRIDE) / 8 + row] - centre[column]) * scales[column];
          if (Number.isNaN(z)) continue;
          distance += z * z;
          count++;
        }
        numbers[output / 8 + row] = distance;
        numbers[(output + 2 * STRIDE) / 8 + row] = count;
      }
    },
  };
}

/** Writes 1 for a row that lies outside the region of every class, and 0 for the rest. */
function outsideScorer(distances: readonly Scorer[], dimension: number): Scorer {
  const limits = Float64Array.from(range(dimension + 1), (count) => radius(count) ** 2);
  return (scratch) => {
    const members = distances.map((scorer) => scorer(scratch));
    const terms = scratch.block(3);
    return (input, rows, output) => {
      const [flags, found, counts] = [output / 8, terms / 8, (terms + 2 * STRIDE) / 8];
      scratch.numbers.fill(1, flags, flags + rows);
      scratch.numbers.fill(dimension, counts, counts + rows);
      for (let index = 0, outside = rows; index < members.length && outside > 0; index++) {
        members[index](input, rows, terms);
        const { numbers } = scratch;
        outside = 0;
        for (let row = 0; row < rows; row++) {
          numbers[flags + row] *= +!(numbers[found + row] <= limits[numbers[counts + row] | 0]);
          outside += numbers[flags + row];
        }
      }
    };
  };
}

/** The test of whether rows are unlike every class, which gives 1 for those that are and 0 for the rest. */
export function noveltyTest({ columns, classes }: Regions): (sample: Sample) => Float64Array {
  const distances = classes.map(distancesFrom);
  const [complete, incomplete] = (["complete", "incomplete"] as const).map((key) =>
    outsideScorer(
      distances.map((scorers) => scorers[key]),
      columns.length,
    ),
  );
  const ends = (side: number, at: number): number[] =>
    classes.map(({ centre, sds }) => centre[at] + side * CELL_RADIUS * sds[at]);
  const bounds = columns.map((_, at) => [Math.min(...ends(-1, at)), Math.max(...ends(1, at))]);
  return (given) => {
    const sample = selectColumns(given, columns);
    const [flags] = scoreSample(sample, 1, complete, { incomplete });
    if (radius(columns.length) <= CELL_RADIUS) return flags;
    // Among many columns, the distance alone would overlook one wild cell.
    sample.columns.forEach((cells, at) => {
      const [low, high] = bounds[at];
      for (let row = 0; row < cells.length; row++) if (cells[row] < low || cells[row] > high) flags[row] = 1;
    });
    return flags;
  };
}
