import type { Label, Moments, Summary, Variable } from "@densitas/schemas";
import { type ClassEstimator, type ClassModel, classDensities, fromSummaries } from "../classify/class-model.ts";
import { joinFits } from "../classify/column-groups.ts";
import { variablesOf } from "../data/sample.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { DensitasError, optionError } from "../errors.ts";
import type { MleOptions } from "../likelihood/mle.ts";
import { dot, pick, range, sum } from "../numeric/arrays.ts";
import { multiply } from "../numeric/matrix.ts";
import { LOG_ROOT_TWO_PI } from "../numeric/standard-normal.ts";
import { copied } from "../options.ts";
import { constantColumns, meanOf, momentsIfComplete, summarizeMoments } from "../summaries/moments.ts";
import { asIncomplete, asMoments } from "../summaries/summary.ts";
import { type CompletionOptions, completeMoments } from "./incomplete/complete.ts";
import { dimensionOf, summarizeIncomplete } from "./incomplete/summary.ts";
import { gaussian, type MultivariateNormal, type MultivariateNormalParams } from "./multivariate-normal.ts";
import { classCovariances, pooledCovariance } from "./regularize.ts";
import { sharedCovariance } from "./shared-covariance.ts";

/**
 * Fits all classes from their moments, in which missing cells are integrated out under normal classes.
 * `weak` marks the classes whose moments are of full rank only through what was expected of those cells.
 */
export function fromClassMoments(
  estimate: (
    moments: Moments[],
    labels: Label[],
    variables: readonly Variable[] | undefined,
    weak: readonly boolean[],
  ) => Fit<ClassModel>,
  { shared }: Pick<CompletionOptions, "shared"> = {},
): ClassEstimator {
  const estimator = fromSummaries({
    summarize: summarizeIncomplete,
    moments: "joint",
    estimate(classes, variables) {
      const dimension = variables?.length ?? dimensionOf(asIncomplete(classes[0].summary));
      const summaries = classes.map(({ summary }) => asIncomplete(summary, dimension));
      const { moments, columns, weak, notes } = completeMoments(summaries, { shared, variables });
      const kept = columns.length === dimension ? variables : pick(variablesOf(dimension, variables), columns);
      const fit = estimate(
        [...moments],
        classes.map(({ label }) => label),
        kept,
        weak,
      );
      const profile = [{ columns: range(columns.length), moments }];
      return joinFits(dimension, [{ columns, fit: { ...fit, profile } }], notes);
    },
  });
  return { ...estimator, profiled: true };
}

/** Normal classes, each with its own covariance. */
function separateCovariances(): ClassEstimator {
  return fromClassMoments((moments, labels, variables, weak) => {
    const { covariances, notes } = classCovariances(moments, labels, variables, weak);
    const densities = covariances.map(({ covariance, ignored, whitening }, index) =>
      gaussian({ mean: meanOf(moments[index]), covariance }, ignored, whitening),
    );
    return { model: classDensities(densities), notes };
  });
}

/** Normal classes with one covariance: the within-class scatter over N. */
export function pooledCovariances(): ClassEstimator {
  return fromClassMoments(
    (moments, _labels, variables) => {
      const { covariance, ignored, notes } = pooledCovariance(moments, variables);
      return { model: sharedCovariance({ means: moments.map(meanOf), covariance, ignored }), notes };
    },
    { shared: true },
  );
}

function estimate(summary: Summary, variables?: readonly Variable[]): Fit<MultivariateNormal> {
  const moments = asMoments(summary);
  if (constantColumns(moments).length === moments.origin.length) {
    throw new DensitasError("constant-data", "every row is the same, so there is no spread to fit");
  }
  const { covariance, ignored, whitening, notes } = pooledCovariance([moments], variables);
  const { matrix, rank, logDeterminant } = whitening;
  // Σ distance² = trace(W S Wᵀ), which is N d unless the covariance was repaired.
  const distances =
    notes.length === 0 ? moments.weight * rank : sum(matrix.map((row) => dot(row, multiply(moments.scatter, row))));
  return {
    model: gaussian({ mean: meanOf(moments), covariance }, ignored, whitening),
    notes,
    logLikelihood: -distances / 2 - moments.weight * (logDeterminant / 2 + rank * LOG_ROOT_TWO_PI),
    parameterCount: (rank * (rank + 3)) / 2,
  };
}

/** The multivariate normal family. Called with a mean and a covariance, it gives that density. */
export const multivariateNormal = /* @__PURE__ */ Object.assign(
  (params: MultivariateNormalParams): MultivariateNormal => gaussian(copied(params)),
  {
    /** The mean vector, and the scatter over N. */
    maximumLikelihood({ fix = {} }: MleOptions<object>): Estimator<Fit<MultivariateNormal>> {
      if (Object.keys(fix).length > 0) {
        throw optionError("fix", "multivariate-normal takes no fixed parameters");
      }
      const sufficient = { summarize: summarizeMoments, summarizeUnchecked: momentsIfComplete, estimate };
      return defineEstimator({ name: "multivariate-normal", sufficient, classes: separateCovariances() });
    },
  },
);
