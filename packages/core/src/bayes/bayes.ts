import type { Summary, Variable } from "@densitas/schemas";
import type { Density } from "../density/density.ts";
import { defineEstimator, type Estimator, type EstimatorParts } from "../density/estimator.ts";
import { DensitasError, optionError } from "../errors.ts";
import type { Family, ParameterValues } from "../families/family.ts";
import { definedValues } from "../likelihood/likelihood.ts";
import { checkFamily, type HasMaximumLikelihood } from "../likelihood/mle.ts";
import type { Matrix } from "../numeric/matrix.ts";
import { checkNames, copied } from "../options.ts";
import type { BayesFit } from "./belief.ts";
import { choosePrior, conjugateClasses, conjugateFit, type Pair } from "./conjugate.ts";
import { separateBeliefs } from "./gaussian-classes.ts";
import { betaBernoulli, betaOfGeometric } from "./pairs/beta.ts";
import { bilateralPareto } from "./pairs/bilateral-pareto.ts";
import { dirichlet } from "./pairs/dirichlet.ts";
import { gammaExponential, gammaPoisson } from "./pairs/gamma.ts";
import { multivariateMean } from "./pairs/multivariate-mean.ts";
import { normalInverseGamma } from "./pairs/normal-inverse-gamma.ts";
import { normalInverseWishart } from "./pairs/normal-inverse-wishart.ts";
import { normalMean } from "./pairs/normal-mean.ts";
import { paretoUniform } from "./pairs/pareto.ts";
import { checkPrior, type PriorForm, type PriorValues } from "./prior-keys.ts";
import { independentForm, unknownNames } from "./quadrature/independent-prior.ts";
import { numericClasses } from "./quadrature/numeric-classes.ts";
import { censoredFit, independentFit } from "./quadrature/numeric-fit.ts";
import { type Model, observedRows, observedSummary } from "./quadrature/observed.ts";

/** Options of a Bayesian fit. */
export interface BayesOptions<Params> {
  /** Parameters that are known. */
  readonly fix?: Partial<Params>;
  /** The prior's parameters. By default, a weak prior on the data's own scale. */
  readonly prior?: PriorValues;
}

/** Turns data into a posterior, and into its predictive as the model. */
export interface BayesEstimator<Params = object> extends Estimator<BayesFit<Params>> {
  /** The kind of prior that it takes, and its keys. */
  readonly priorForm: PriorForm;
}

type Parts = EstimatorParts<BayesFit>;

/** The conjugate pair of a family with these parameters known, if it has one. */
function pairOf(name: string, fix: ParameterValues): Pair | undefined {
  const pairs: Record<string, () => Pair> = {
    "normal ": normalInverseGamma,
    "normal sd": () => normalMean(fix.sd),
    "bernoulli ": betaBernoulli,
    "geometric ": betaOfGeometric,
    "poisson ": gammaPoisson,
    "exponential ": gammaExponential,
    "uniform ": bilateralPareto,
    "uniform min": () => paretoUniform("min", fix.min),
    "uniform max": () => paretoUniform("max", fix.max),
    "categorical ": dirichlet,
    "multivariate-normal ": normalInverseWishart,
    "multivariate-normal covariance": () => multivariateMean(fix.covariance as unknown as Matrix),
  };
  return pairs[`${name} ${Object.keys(fix).join()}`]?.();
}

function conjugateParts(pair: Pair, prior: PriorValues | undefined, likelihood: Estimator, model?: Model): Parts {
  const estimate = (summary: Summary, variables?: readonly Variable[]): BayesFit => {
    const chosen = choosePrior(pair, prior, [summary], variables);
    const updated = pair.update(chosen.own, summary, variables);
    return conjugateFit(pair, chosen, updated, () => pair.logEvidence(chosen.own, summary), variables);
  };
  return {
    ...pair.likelihood,
    censoring: model && !model.family.discrete,
    sufficient: { summarize: pair.summarize, summarizeUnchecked: likelihood.sufficient?.summarizeUnchecked, estimate },
    fitSample: (sample) =>
      model && sample.upper
        ? censoredFit(model, pair as Pair<PriorValues, ParameterValues>, prior, sample)
        : estimate(pair.summarize(sample), sample.variables),
    classes: pair.likelihood.univariate ? conjugateClasses(pair, prior) : separateBeliefs(pair, prior),
  };
}

function numericParts(model: Model, prior: ParameterValues = {}): Parts {
  const { name, censoring, sufficient } = model.family.maximumLikelihood({ fix: model.fix });
  return {
    name,
    censoring,
    univariate: true,
    sufficient: sufficient && {
      summarize: sufficient.summarize,
      estimate: (summary, variables) =>
        independentFit(model, prior, observedSummary(model, summary, variables), variables),
    },
    fitSample: (sample) => independentFit(model, prior, observedRows(model, sample), sample.variables),
    classes: numericClasses(model, prior),
  };
}

/**
 * The estimator that treats a family's parameters as random: the rows turn a prior into a posterior, and the
 * model is the likelihood averaged over it. That is exact where the prior is conjugate, and by quadrature elsewhere.
 */
export function bayes<Params>(
  family: HasMaximumLikelihood<Density<Params & object>, never>,
  options: BayesOptions<NoInfer<Params>> = {},
): BayesEstimator<Params> {
  checkFamily("bayes", family);
  checkNames("bayes", options, ["fix", "prior"]);
  const fix = definedValues(copied(options.fix ?? {}) as ParameterValues) as ParameterValues;
  const prior = options.prior && definedValues(copied(options.prior) as ParameterValues);
  const { name } = family.maximumLikelihood({});
  // Maximum likelihood checks what is fixed, except a covariance, which only a Bayesian fit can know.
  const knownCovariance = name === "multivariate-normal" && Object.keys(fix).join() === "covariance";
  const likelihood = family.maximumLikelihood(knownCovariance ? {} : { fix: fix as never });
  const model = "definition" in family ? { family: family as unknown as Family, fix } : undefined;
  if (model && unknownNames(model).length === 0) {
    throw optionError("fix", `every parameter of ${name} is fixed, so there is nothing to learn`);
  }
  const pair = pairOf(name, fix);
  const form = pair ?? (model && independentForm(model));
  if (!form) throw new DensitasError("unsupported", `${name} has no Bayesian estimator`);
  if (prior) checkPrior(name, form, prior);
  const parts = pair
    ? conjugateParts(pair, prior, likelihood, model)
    : numericParts(model as Model, prior as ParameterValues);
  return { ...defineEstimator(parts), priorForm: { kind: form.kind, keys: form.keys } } as BayesEstimator<Params>;
}
