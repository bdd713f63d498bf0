import type { SavedParzen, SavedParzenWarped, SavedWarp } from "@densitas/schemas";
import type { Columns } from "../../../data/convert.ts";
import { defineDensity } from "../../../density/density.ts";
import { rememberMarginals, type Scorer, withBlock } from "../../../density/scorer.ts";
import type { Transform } from "../../../density/transformed.ts";
import { DensitasError } from "../../../errors.ts";
import { pick } from "../../../numeric/arrays.ts";
import type { Seed } from "../../../numeric/random.ts";
import { STRIDE } from "../../../vector/scratch.ts";
import type { ParzenDensity } from "../../density.ts";
import { warpOf } from "../warp.ts";

/** Scores the warped rows and adds the log slopes. A row outside the domain of a warp has no density. */
function warpedScorer(base: Scorer, warps: readonly Transform[]): Scorer {
  return (scratch) => {
    const score = base(scratch);
    return withBlock(1 + warps.length, (input, rows, output, slopes) => {
      const moved = slopes + STRIDE;
      const { numbers } = scratch;
      numbers.fill(0, slopes / 8, slopes / 8 + rows);
      warps.forEach(({ forward, logSlope }, axis) => {
        const [from, to] = [(input + axis * STRIDE) / 8, (moved + axis * STRIDE) / 8];
        for (let row = 0; row < rows; row++) {
          const y = forward(numbers[from + row]);
          numbers[to + row] = Number.isFinite(y) ? y : 0;
          numbers[slopes / 8 + row] += Number.isFinite(y) ? logSlope(y) : -Infinity;
        }
      });
      score(moved, rows, output);
      scratch.kernels.add(slopes, rows, output);
    });
  };
}

/** The density of columns whose warped values have the density `base`. */
export function parzenWarped(base: ParzenDensity, saved: readonly SavedWarp[]): ParzenDensity {
  if (saved.length !== base.dimension) {
    throw new DensitasError("invalid-parameter", "Parzen windows need one transform for each column");
  }
  if (saved.every(({ transform, origin, scale }) => transform === "none" && origin === 0 && scale === 1)) return base;
  const warps = saved.map(warpOf);
  const { marginal } = base;
  return defineDensity({
    kind: "parzen-warped",
    dimension: base.dimension,
    params: { ...base.params, transforms: saved.map(({ transform }) => transform) },
    scorer: warpedScorer(base.scorer, warps),
    ...(marginal && {
      marginal: rememberMarginals((kept) => parzenWarped(marginal(kept) as ParzenDensity, pick(saved, kept))),
    }),
    draw(count: number, seed?: Seed): Float64Array | Columns {
      const drawn = base.draw(count, seed);
      if (drawn instanceof Float64Array) return drawn.map(warps[0].inverse);
      return { columns: drawn.columns.map((column, axis) => column.map(warps[axis].inverse)) };
    },
    toJSON: (): SavedParzenWarped => ({ kind: "parzen-warped", warps: saved, windows: base.toJSON() as SavedParzen }),
  });
}
