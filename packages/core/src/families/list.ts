// A line here puts a family in the library, the catalog, the ranking, model files and the tests of the laws.
export { bernoulli } from "./bernoulli.ts";
export { beta } from "./beta.ts";
export { cauchy } from "./cauchy.ts";
export { exponential } from "./exponential.ts";
export { gamma } from "./gamma.ts";
export { geometric } from "./geometric.ts";
export { gumbel } from "./gumbel.ts";
export { laplace } from "./laplace.ts";
export { logistic } from "./logistic.ts";
export { lognormal } from "./lognormal.ts";
export { negativeBinomial } from "./negative-binomial.ts";
export { normal } from "./normal.ts";
export { pareto } from "./pareto.ts";
export { poisson } from "./poisson.ts";
export { studentT } from "./student-t.ts";
export { uniform } from "./uniform.ts";
export { weibull } from "./weibull.ts";
