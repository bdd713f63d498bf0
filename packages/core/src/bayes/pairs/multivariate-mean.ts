import type { Moments, Summary } from "@densitas/schemas";
import { DensitasError } from "../../errors.ts";
import { normal } from "../../families/normal.ts";
import { gaussian, type MultivariateNormal } from "../../gaussian/multivariate-normal.ts";
import { dot, sum } from "../../numeric/arrays.ts";
import { type Matrix, multiply, scaled, squareMatrix, type Vector } from "../../numeric/matrix.ts";
import { LOG_ROOT_TWO_PI } from "../../numeric/standard-normal.ts";
import { meanOf, mergeMoments, summarizeMoments } from "../../summaries/moments.ts";
import { asMoments } from "../../summaries/summary.ts";
import { counted } from "../../wording.ts";
import type { Pair } from "../conjugate.ts";
import { LOCATION_REACH } from "../weak-wishart.ts";
import { checkShape } from "./normal-inverse-wishart.ts";

type Own = { mean: Vector; covariance: Matrix };

/** a + factor × b */
function plus(a: Matrix, b: Matrix, factor: number): number[][] {
  return squareMatrix(a.length, (i, j) => a[i][j] + factor * b[i][j]);
}

/** x ~ N(μ, Σ) with Σ known, and μ ~ N(mean, covariance). */
export function multivariateMean(known: Matrix): Pair<Own, Own> {
  const { whitening } = gaussian({ mean: known.map(() => 0), covariance: known });
  const dimension = known.length;
  const momentsOf = (summary: Summary): Moments => {
    const moments = asMoments(summary);
    if (moments.origin.length === dimension) return moments;
    const message = `the fixed covariance is of ${counted(dimension, "column")}, but the data has ${moments.origin.length}`;
    throw new DensitasError("shape-mismatch", message, { option: "fix" });
  };
  /** Before the rows are seen, their mean is N(mean, covariance + Σ / n). */
  const ofRowMean = ({ mean, covariance }: Own, weight: number): MultivariateNormal =>
    gaussian({ mean, covariance: plus(covariance, known, 1 / weight) });
  const estimate = ({ mean }: Own): Own => ({ mean, covariance: known });
  return {
    kind: "multivariate-normal",
    likelihood: { name: "multivariate-normal" },
    keys: [
      { name: "mean", range: "vector", description: "the guess at the mean" },
      { name: "covariance", range: "matrix", description: "the covariance of that guess" },
    ],
    summarize: summarizeMoments,
    weakPrior(classes) {
      const total = classes.map(momentsOf).reduce(mergeMoments);
      return {
        mean: meanOf(total),
        covariance: scaled(plus(known, total.scatter, 1 / total.weight), LOCATION_REACH ** 2),
      };
    },
    prepare(prior, classes) {
      checkShape(prior.mean, "covariance", prior.covariance, momentsOf(classes[0]));
      return prior;
    },
    // With A = Σ₁ + Σ / n: μₙ = μ₁ + Σ₁ A⁻¹ (x̄ − μ₁), and Σₙ = Σ₁ A⁻¹ Σ / n.
    update(own, summary) {
      const { weight, origin, offset } = momentsOf(summary);
      const { matrix } = ofRowMean(own, weight).whitening;
      const [prior, noise] = [own.covariance, known].map((rows) => rows.map((row) => multiply(matrix, row)));
      const gap = multiply(
        matrix,
        own.mean.map((value, at) => origin[at] - value + offset[at]),
      );
      return {
        mean: own.mean.map((value, at) => value + dot(prior[at], gap)),
        covariance: squareMatrix(
          dimension,
          (i, j) => (dot(prior[i], noise[j]) + dot(prior[j], noise[i])) / (2 * weight),
        ),
      };
    },
    // The density of the rows' mean, times that of the rows about it.
    logEvidence(own, summary) {
      const moments = momentsOf(summary);
      const { weight, scatter } = moments;
      const distances = sum(whitening.matrix.map((row) => dot(row, multiply(scatter, row))));
      const constant = whitening.logDeterminant / 2 + dimension * LOG_ROOT_TWO_PI;
      const about = -(weight - 1) * constant - (distances + dimension * Math.log(weight)) / 2;
      return ofRowMean(own, weight).logDensity(meanOf(moments)) + about;
    },
    predictive: (own) => ofRowMean(own, 1),
    marginals: ({ mean, covariance }) =>
      Object.fromEntries(
        mean.map((value, at) => [`mean[${at}]`, normal({ mean: value, sd: Math.sqrt(covariance[at][at]) })]),
      ),
    mean: estimate,
    mode: estimate,
    worth({ covariance }, name) {
      const at = Number.parseInt(name.slice("mean[".length), 10);
      return 1 / covariance[at][at];
    },
  };
}
