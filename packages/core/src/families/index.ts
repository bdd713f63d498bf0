import { bernoulli } from "./bernoulli.ts";
import { beta } from "./beta.ts";
import { cauchy } from "./cauchy.ts";
import { exponential } from "./exponential.ts";
import type { Family } from "./family.ts";
import { gamma } from "./gamma.ts";
import { geometric } from "./geometric.ts";
import { gumbel } from "./gumbel.ts";
import { laplace } from "./laplace.ts";
import { logistic } from "./logistic.ts";
import { lognormal } from "./lognormal.ts";
import { negativeBinomial } from "./negative-binomial.ts";
import { normal } from "./normal.ts";
import { pareto } from "./pareto.ts";
import { poisson } from "./poisson.ts";
import { studentT } from "./student-t.ts";
import { uniform } from "./uniform.ts";
import { weibull } from "./weibull.ts";

export { type Categorical, type CategoricalParams, categorical, smoothedCategorical } from "./categorical.ts";
export {
  defineFamily,
  type Family,
  type FamilyDefinition,
  type Formulas,
  type Maximum,
  type Member,
  type ParameterValues,
} from "./family.ts";
export {
  bernoulli,
  beta,
  cauchy,
  exponential,
  gamma,
  geometric,
  gumbel,
  laplace,
  logistic,
  lognormal,
  negativeBinomial,
  normal,
  pareto,
  poisson,
  studentT,
  uniform,
  weibull,
};

/** Every family whose parameters are numbers. The catalog, the ranking and the tests of the laws are made from it. */
export const families = [
  normal,
  uniform,
  lognormal,
  exponential,
  gamma,
  weibull,
  pareto,
  beta,
  studentT,
  laplace,
  logistic,
  cauchy,
  gumbel,
  bernoulli,
  poisson,
  geometric,
  negativeBinomial,
] as readonly unknown[] as readonly Family[];
