import { BLOCK_ROWS, type Scratch, STRIDE, withScratch } from "./scratch.ts";

/** The address of a column of one block. */
export type Lane = number;

/** The most steps in a formula. */
const STEPS = 14;

/** Arithmetic on whole columns of a block. Each step gives a new column, good until scratch memory is next used. */
export class Lanes {
  rows = 0;
  weights: Lane | undefined;
  first = 0;
  next = 0;
  readonly scratch: Scratch;
  readonly ones: Lane;

  /** `ones` is a column of ones, which only sums need. */
  constructor(scratch: Scratch, ones: Lane = 0) {
    this.scratch = scratch;
    this.ones = ones;
  }

  /** Starts on a block. The sums count each row by its weight. */
  begin(rows: number, weights?: Lane): void {
    this.rows = rows;
    this.weights = weights;
    this.first = this.scratch.spare(STEPS + 1);
    this.next = 0;
  }

  fresh(): Lane {
    if (this.next === STEPS) throw new RangeError(`a vector formula may have ${STEPS} steps`);
    return this.first + STRIDE * ++this.next;
  }

  constant(value: number, output: Lane = this.fresh()): Lane {
    this.scratch.fill(output, this.rows, value);
    return output;
  }

  /** x × factor + shift */
  affine(x: Lane, factor: number, shift: number, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.affine(x, this.rows, factor, shift, output);
    return output;
  }

  /** (x − centre) × factor */
  centred(x: Lane, centre: number, factor: number, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.centred(x, this.rows, centre, factor, output);
    return output;
  }

  /** a × aFactor + b × bFactor + shift */
  combine(a: Lane, aFactor: number, b: Lane, bFactor: number, shift: number, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.combination(a, aFactor, b, bFactor, shift, this.rows, output);
    return output;
  }

  multiply(a: Lane, b: Lane, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.products(a, b, this.rows, output);
    return output;
  }

  /** 1 / (x + shift) */
  reciprocal(x: Lane, shift: number, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.reciprocals(x, this.rows, shift, output);
    return output;
  }

  sqrt(x: Lane, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.squareRoots(x, this.rows, output);
    return output;
  }

  abs(x: Lane, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.magnitudes(x, this.rows, output);
    return output;
  }

  exp(x: Lane, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.exponentials(x, this.rows, output);
    return output;
  }

  log(x: Lane, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.logarithms(x, this.rows, output);
    return output;
  }

  log1p(x: Lane, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.logarithmsOfOnePlus(x, this.rows, output);
    return output;
  }

  /** The values where x lies from low to high, and −∞ elsewhere. */
  confine(values: Lane, x: Lane, low: number, high: number, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.confined(values, x, this.rows, low, high, output);
    return output;
  }

  /** The nearest number to x from low to high. */
  clamp(x: Lane, low: number, high: number, output: Lane = this.fresh()): Lane {
    this.scratch.kernels.clamped(x, this.rows, low, high, output);
    return output;
  }

  /** Replaces each of the values that is not finite by f of its x. */
  repair(values: Lane, x: Lane, f: (x: number) => number): Lane {
    const { scratch, rows } = this;
    const { nextNotFinite } = scratch.kernels;
    withScratch(() => {
      // f may use scratch memory too, so the steps are kept from it.
      scratch.block(STEPS + 1);
      for (let row = nextNotFinite(values, 0, rows); row < rows; row = nextNotFinite(values, row + 1, rows)) {
        const value = f(scratch.numbers[(x >>> 3) + row]);
        scratch.numbers[(values >>> 3) + row] = value;
      }
    });
    return values;
  }

  /** Σ w x */
  sum(x: Lane): number {
    return this.scratch.kernels.sumOfProducts(x, this.weights ?? this.ones, this.rows);
  }

  /** Σ w a b */
  dot(a: Lane, b: Lane): number {
    if (this.weights === undefined) return this.scratch.kernels.sumOfProducts(a, b, this.rows);
    return this.sum(this.multiply(a, b, this.first));
  }

  /** Σ w log x, to about 1e-16 a row. */
  sumLogs(x: Lane): number {
    const quick = this.weights === undefined ? this.scratch.kernels.sumOfLogarithms(x, this.rows) : Number.NaN;
    return Number.isNaN(quick) ? this.sum(this.log(x, this.first)) : quick;
  }
}

/** A formula on whole columns. */
export type VectorFormula = (lanes: Lanes, x: Lane) => Lane;

/** Visits the values a block at a time. */
export function eachLane(
  values: Float64Array,
  weights: Float64Array | undefined,
  visit: (lanes: Lanes, x: Lane, start: number, scratch: Scratch) => void,
): void {
  withScratch((scratch) => {
    const ones = scratch.block(1);
    scratch.numbers.fill(1, ones / 8, ones / 8 + Math.min(values.length, BLOCK_ROWS));
    const lanes = new Lanes(scratch, ones);
    scratch.eachBlock(weights ? [values, weights] : [values], (block, rows, start) => {
      lanes.begin(rows, weights && block + STRIDE);
      visit(lanes, block, start, scratch);
    });
  });
}

/** The totals, over all blocks, of the sums that `terms` takes of each. */
export function laneSums(
  values: Float64Array,
  weights: Float64Array | undefined,
  terms: (lanes: Lanes, x: Lane) => number[],
): number[] {
  let totals: number[] = [];
  eachLane(values, weights, (lanes, x, start) => {
    const sums = terms(lanes, x);
    if (start === 0) totals = sums;
    else for (let index = 0; index < sums.length; index++) totals[index] += sums[index];
  });
  return totals;
}

/** The formula of each value, written to `into`. */
export function mapLanes(
  values: Float64Array,
  formula: VectorFormula,
  into: Float64Array = new Float64Array(values.length),
): Float64Array {
  eachLane(values, undefined, (lanes, x, start, scratch) => scratch.unload(formula(lanes, x), lanes.rows, into, start));
  return into;
}
