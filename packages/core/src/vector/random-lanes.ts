import type { Random } from "../numeric/random.ts";
import { type Lane, Lanes } from "./lanes.ts";
import { BLOCK_ROWS, type Scratch, withScratch } from "./scratch.ts";

/** Arithmetic on whole columns, and columns of random numbers to start from. */
export class RandomLanes extends Lanes {
  readonly random: Random;

  constructor(scratch: Scratch, random: Random) {
    super(scratch);
    this.random = random;
  }

  /** Strictly between 0 and 1. */
  uniform(output: Lane = this.fresh()): Lane {
    this.scratch.kernels.uniformDraws(this.random(), this.rows, output);
    return output;
  }

  /** Of rate 1. */
  exponential(output: Lane = this.fresh()): Lane {
    this.scratch.kernels.zigguratDraws(this.random(), 0, this.rows, output);
    return output;
  }

  normal(output: Lane = this.fresh()): Lane {
    this.scratch.kernels.zigguratDraws(this.random(), 1, this.rows, output);
    return output;
  }

  /** The log of a gamma draw of rate 1, which cannot underflow however small the shape. */
  logGamma(shape: number): Lane {
    const draws = this.gamma(shape < 1 ? shape + 1 : shape);
    this.log(draws, draws);
    return shape < 1 ? this.combine(draws, 1, this.exponential(), -1 / shape, 0) : draws;
  }

  /** A gamma draw of rate 1. */
  gamma(shape: number, output: Lane = this.fresh()): Lane {
    if (shape < 1) return this.exp(this.logGamma(shape), output);
    const [normals, uniforms] = [this.normal(), this.uniform()];
    this.scratch.kernels.gammaDraws(this.random(), shape, normals, uniforms, this.rows, output);
    // Both columns may serve again.
    this.next -= 2;
    return output;
  }
}

/** `count` results of a formula of random columns. Fewer draws from one seed are the first of more. */
export function drawLanes(count: number, random: Random, formula: (lanes: RandomLanes) => Lane): Float64Array {
  const values = new Float64Array(count);
  withScratch((scratch) => {
    const lanes = new RandomLanes(scratch, random);
    for (let start = 0; start < count; start += BLOCK_ROWS) {
      lanes.begin(Math.min(BLOCK_ROWS, count - start));
      scratch.unload(formula(lanes), lanes.rows, values, start);
    }
  });
  return values;
}
