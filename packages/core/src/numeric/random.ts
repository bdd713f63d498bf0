import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { optionError } from "../errors.ts";

/** A source of uniform numbers in [0, 1). */
export type Random = () => number;
/** A whole number that fixes every random choice, or a source to go on drawing from. */
export type Seed = number | Random;

/** The source of random numbers for a seed. Without one, the same numbers come every time. */
export function randomSource(seed: Seed = 1): Random {
  if (typeof seed === "function") return seed;
  if (!Number.isInteger(seed)) throw optionError("seed", `a seed must be a whole number, not ${JSON.stringify(seed)}`);
  const generator = xoroshiro128plus(seed);
  // Nearby seeds start in nearby states; a jump parts them.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** `count` results of a generator. */
export function draws(count: number, next: () => number): Float64Array {
  const values = new Float64Array(count);
  for (let index = 0; index < count; index++) values[index] = next();
  return values;
}
