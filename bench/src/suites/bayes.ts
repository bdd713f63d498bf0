import {
  bayes,
  bayesClassifier,
  type Estimator,
  exponential,
  type Family,
  gamma,
  mle,
  multivariateNormal,
  normal,
  poisson,
  weibull,
} from "@densitas/core";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";

const ROWS = 1_000_000;
/** Rows whose posteriors are compared. */
const CHECKED = 100;

function conjugateFits(bench: Bench): void {
  const ofOne = <Params extends Record<string, number>>(family: Family<Params>, params: Params) => ({
    name: `${family.definition.name}, ${sizeName(ROWS)}`,
    columns: () => [family(params).draw(ROWS)],
    estimators: [bayes(family), mle(family)] as Estimator[],
  });
  const cases = [
    ofOne(normal, { mean: 3, sd: 2 }),
    ofOne(exponential, { rate: 2 }),
    ofOne(poisson, { rate: 4 }),
    {
      name: `multivariate-normal, ${sizeName(200_000, 16)}`,
      columns: () => normalClasses(200_000, 16, 1).columns,
      estimators: [bayes(multivariateNormal), mle(multivariateNormal)],
    },
  ];
  for (const { name: size, columns, estimators } of cases) {
    const name = `Conjugate fit over maximum likelihood, ${size}`;
    if (!bench.wants(name)) continue;
    const data = { columns: columns() };
    const times = (): number[] => estimators.map((estimator) => bench.time(() => estimator.fit(data)).milliseconds);
    // The two share their pass over the rows, so the first to run would pay for compiling it.
    times();
    const [bayesian, plain] = times();
    bench.figure({ name, value: bayesian / plain, unit: "× the time", atMost: 1.2 });
  }
}

function quadratureFits(bench: Bench): void {
  for (const rows of [100, ROWS]) {
    const waits = gamma({ shape: 3, rate: 2 }).draw(rows);
    for (const estimator of [bayes(gamma), bayes(weibull)]) {
      const name = `Posterior by quadrature, ${estimator.name}, ${sizeName(rows)}`;
      if (bench.wants(name))
        bench.figure({ name, value: bench.time(() => estimator.fit(waits)).milliseconds, unit: "ms" });
    }
  }
}

/** scikit-learn has no such classifier: its QDA sets the time, and scipy's multivariate t gives the answer. */
async function studentPosteriors(bench: Bench): Promise<void> {
  const [rows, width, classes] = [200_000, 16, 5];
  const name = `Student t posteriors, ${sizeName(rows, width)}, ${classes} classes`;
  if (!bench.wants(name)) return;
  const { columns, labels } = normalClasses(rows, width, classes);
  const scale = columns.map((_, i) => columns.map((_, j) => Number(i === j)));
  const prior = { mean: columns.map(() => 0), kappa: 1, df: width, scale };
  const { model } = bayesClassifier(bayes(multivariateNormal, { prior })).fit({ columns }, labels);
  const setup = `
import numpy as np
from scipy.special import softmax
from scipy.stats import multivariate_t
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
model = QDA(tol=0).fit(X, y)
def log_joint(rows):
    n, mean = len(rows), rows.mean(0)
    scale = np.eye(${width}) + n * np.cov(rows.T, bias=True) + n / (n + 1) * np.outer(mean, mean)
    return np.log(n) + multivariate_t(n * mean / (n + 1), scale * (n + 2) / (n + 1) ** 2, n + 1).logpdf(X[:${CHECKED}])
exact = softmax([log_joint(X[y == label]) for label in range(${classes})], axis=0)[0]
`;
  await bench.compare({
    name,
    inputs: { X: columns, y: labels },
    large: true,
    ours: () => model.posteriors({ columns }),
    answer: ([first]) => first.subarray(0, CHECKED),
    peers: [{ name: "scikit-learn QDA", setup, run: "model.predict_proba(X)", answer: "exact" }],
  });
}

export async function suite(bench: Bench): Promise<void> {
  conjugateFits(bench);
  quadratureFits(bench);
  await studentPosteriors(bench);
}
