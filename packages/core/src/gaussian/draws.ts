import type { Matrix, Vector } from "../numeric/matrix.ts";
import type { Random } from "../numeric/random.ts";
import { RandomLanes } from "../vector/random-lanes.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { blockRows, STRIDE, withScratch } from "../vector/scratch.ts";

/** Columns of mean + root z, for independent standard normal z. */
export function correlatedDraws(mean: Vector, root: Matrix, count: number, random: Random): Float64Array[] {
  const { length } = mean;
  const columns = mean.map(() => new Float64Array(count));
  withScratch((scratch) => {
    const [zeros, matrix] = [scratch.store(mean.map(() => 0)), scratch.store(rowPairs(root, "full"))];
    const [noise, drawn] = [scratch.block(length), scratch.block(length + 1)];
    const lanes = new RandomLanes(scratch, random);
    for (let start = 0, most = blockRows(2 * length); start < count; start += most) {
      const rows = Math.min(most, count - start);
      lanes.begin(rows);
      for (let index = 0; index < length; index++) lanes.normal(noise + index * STRIDE);
      scratch.kernels.project(noise, length, rows, zeros, matrix, length, scratch.spare(length), drawn);
      for (let index = 0; index < length; index++) {
        const cells = drawn + index * STRIDE;
        scratch.unload(lanes.affine(cells, 1, mean[index], cells), rows, columns[index], start);
      }
    }
  });
  return columns;
}
