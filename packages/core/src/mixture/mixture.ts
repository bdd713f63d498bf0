import { errorAt, type Sample, totalWeight } from "../data/sample.ts";
import { tallyOf, tallySample } from "../data/tally.ts";
import type { Density } from "../density/density.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { transformed } from "../density/transformed.ts";
import { DensitasError } from "../errors.ts";
import { pooledCovariance } from "../gaussian/regularize.ts";
import { pooledShare } from "../gaussian/shrink.ts";
import { dot } from "../numeric/arrays.ts";
import { scaled, whiten } from "../numeric/matrix.ts";
import { checkNames, copied } from "../options.ts";
import { constantColumns, covarianceOf, summarizeMoments } from "../summaries/moments.ts";
import { mixtureClasses } from "./classes.ts";
import { fitComponents } from "./fit.ts";
import { fromComponents, type MixtureParams } from "./gaussian-mixture.ts";
import { checkOptions, type MixtureOptions } from "./options.ts";
import { parameterCount } from "./search.ts";

/** `sample` is `given` as the fit takes it. */
function fitRows(given: Sample, sample: Sample, options: MixtureOptions): Required<Fit<Density<MixtureParams>>> {
  const moments = summarizeMoments(sample);
  if (constantColumns(moments).length === sample.columns.length) {
    throw new DensitasError("constant-data", "every row is the same, so there is no spread to fit");
  }
  const { covariance, ignored, notes } = pooledCovariance([moments], given.variables);
  const prior = whiten(covarianceOf(moments), ignored)
    ? undefined
    : scaled(covariance, pooledShare(covariance.length, moments.weight));
  const problem = {
    rows: { complete: sample },
    searched: sample,
    count: Math.max(totalWeight(given), given.size),
    covariance,
    ignored,
    prior,
  };
  const fit = fitComponents(problem, options);
  return {
    model: fromComponents(fit.components, ignored),
    notes: [...notes, ...fit.notes],
    logLikelihood: fit.logLikelihood,
    parameterCount: parameterCount(fit.components),
  };
}

function fitLogarithms(sample: Sample, options: MixtureOptions): Fit<Density<MixtureParams>> {
  const { values, weights } = tallyOf(sample);
  if (values[0] <= 0) {
    const row = sample.columns[0].findIndex((value) => value <= 0);
    throw errorAt(
      sample,
      row,
      0,
      "outside-support",
      `${sample.columns[0][row]} has no logarithm; the log scale needs values above 0`,
    );
  }
  const logs = values.map(Math.log);
  const fit = fitRows(sample, tallySample({ values: logs, weights }), options);
  const note = {
    code: "log-scale",
    message: "The mixture is of the natural logarithms of the values, as are its means and sds.",
  };
  return {
    ...fit,
    model: transformed(fit.model, "log"),
    notes: [note, ...fit.notes],
    logLikelihood: fit.logLikelihood - dot(logs, weights),
  };
}

/** The maximum-likelihood mixture of normals, each with a covariance of its own. */
export function mixture(given: MixtureOptions = {}): Estimator<Fit<Density<MixtureParams>>> {
  checkNames("mixture", given, ["components", "restarts", "maxIterations", "tolerance", "scale", "start", "seed"]);
  const options = copied(given.start ? { ...given, components: given.start.weights.length } : given);
  checkOptions(options);
  if (options.scale === "log") {
    return defineEstimator({
      name: "mixture on the log scale",
      univariate: true,
      fitSample: (sample) => fitLogarithms(sample, options),
    });
  }
  return defineEstimator({
    name: "mixture",
    fitSample: (sample) =>
      fitRows(sample, sample.columns.length === 1 ? tallySample(tallyOf(sample)) : sample, options),
    classes: mixtureClasses(options),
  });
}
