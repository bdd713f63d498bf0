// A normal's missing cells M given its present ones O, by the precision matrix P = Σ⁻¹:
// their covariance is P_MM⁻¹, their mean is −P_MM⁻¹ P_MO x_O, and |Σ_OO| = |Σ| |P_MM|.
// So m missing cells cost m·d + m³ steps, where factoring Σ_OO would cost d³.
import type { Vector, Whitening } from "../numeric/matrix.ts";

/** Conditions a centred normal on one set of present cells after another. */
export class Conditional {
  /** The missing columns, which are the first `count` of these. Set both, then call `prepare`. */
  readonly missing: Int32Array;
  count = 0;
  private readonly dimension: number;
  private readonly precision: Float64Array;
  /** The inverse of the lower Cholesky root of P_MM, by rows of length `count`. */
  private readonly inverse: Float64Array;
  private readonly work: Float64Array;

  constructor({ matrix }: Whitening) {
    const dimension = matrix.length;
    const precision = new Float64Array(dimension ** 2);
    matrix.forEach((row, k) => {
      for (let i = 0; i <= k; i++) for (let j = 0; j <= k; j++) precision[i * dimension + j] += row[i] * row[j];
      // An ignored column stands apart, and adds nothing to a determinant.
      if (row[k] === 0) precision[k * dimension + k] = 1;
    });
    this.dimension = dimension;
    this.precision = precision;
    this.missing = new Int32Array(dimension);
    this.inverse = new Float64Array(dimension ** 2);
    this.work = new Float64Array(dimension);
  }

  /** Factors P_MM, and returns log |P_MM|. */
  prepare(): number {
    const { missing, count, dimension, precision, inverse, work } = this;
    let logDeterminant = 0;
    for (let i = 0; i < count; i++) {
      const cells = missing[i] * dimension;
      let pivot = precision[cells + missing[i]];
      for (let k = 0; k < i; k++) {
        let cell = 0;
        for (let j = 0; j <= k; j++) cell += inverse[k * count + j] * precision[cells + missing[j]];
        work[k] = cell;
        pivot -= cell * cell;
      }
      const scale = 1 / Math.sqrt(pivot);
      for (let j = 0; j < i; j++) {
        let cell = 0;
        for (let k = j; k < i; k++) cell -= work[k] * inverse[k * count + j];
        inverse[i * count + j] = cell * scale;
      }
      inverse[i * count + i] = scale;
      logDeterminant += Math.log(pivot);
    }
    return logDeterminant;
  }

  /** Writes the expected values into the missing cells of a centred point, which must hold 0. */
  fill(point: Float64Array): void {
    const { missing, count, dimension, precision, inverse, work } = this;
    for (let i = 0; i < count; i++) {
      const cells = missing[i] * dimension;
      let pull = 0;
      for (let j = 0; j < dimension; j++) pull += precision[cells + j] * point[j];
      work[i] = pull;
    }
    for (let i = 0; i < count; i++) {
      let whitened = 0;
      for (let j = 0; j <= i; j++) whitened += inverse[i * count + j] * work[j];
      for (let j = 0; j <= i; j++) point[missing[j]] -= inverse[i * count + j] * whitened;
    }
  }

  /** The variance of Σ slopeᵢ xᵢ over the missing cells. */
  variance(slope: Vector): number {
    const { missing, count, inverse } = this;
    let total = 0;
    for (let i = 0; i < count; i++) {
      let whitened = 0;
      for (let j = 0; j <= i; j++) whitened += inverse[i * count + j] * slope[missing[j]];
      total += whitened * whitened;
    }
    return total;
  }

  /** Adds weight × the covariance of the missing cells to the lower triangle of a flat d × d matrix. */
  addCovariance(weight: number, matrix: Float64Array): void {
    const { missing, count, dimension, inverse } = this;
    for (let i = 0; i < count; i++) {
      for (let j = 0; j <= i; j++) {
        let cell = 0;
        for (let k = i; k < count; k++) cell += inverse[k * count + i] * inverse[k * count + j];
        matrix[missing[i] * dimension + missing[j]] += weight * cell;
      }
    }
  }
}

const conditionals = /* @__PURE__ */ new WeakMap<Whitening, Conditional>();

/** The conditional of a covariance, which classes that share the covariance share too. */
export function conditionalOf(whitening: Whitening): Conditional {
  const conditional = conditionals.get(whitening) ?? new Conditional(whitening);
  conditionals.set(whitening, conditional);
  return conditional;
}
