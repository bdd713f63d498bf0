import { naiveBayes, qda, randomSource } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";

/** Rows whose posteriors are compared. */
const CHECKED = 100;
const MISSING = 0.1;

/** No peer integrates missing cells out, so these are the same methods in numpy, with all rows of a pattern at once. */
const NUMPY = `
from scipy.special import softmax
def patterns(X):
    kinds, which = np.unique(np.isnan(X), axis=0, return_inverse=True)
    order = np.argsort(which.ravel(), kind="stable")
    return list(zip(kinds, np.split(order, np.cumsum(np.bincount(which.ravel()))[:-1])))
def em(X):
    X = X[~np.isnan(X).all(1)]
    groups, mean, cov = [g for g in patterns(X) if g[0].any()], np.nanmean(X, 0), np.diag(np.nanvar(X, 0))
    while True:
        Z, extra, P = np.nan_to_num(X - mean), np.zeros_like(cov), np.linalg.inv(cov)
        for m, rows in groups:
            C = np.linalg.inv(P[m][:, m])
            Z[np.ix_(rows, m)] = -Z[rows] @ (P[:, m] @ C)
            extra[np.ix_(m, m)] += len(rows) * C
        before, mean, cov = cov, mean + Z.mean(0), np.cov(Z.T, bias=True) + extra / len(X)
        if np.abs(cov - before).max() < 1e-10: return mean, cov
def fit(X, y):
    return [(np.mean(y == k), *em(X[y == k])) for k in np.unique(y)]
def posteriors(model, X):
    logs = np.tile(np.log([prior for prior, _, _ in model]), (len(X), 1))
    for m, rows in patterns(X):
        for k, (_, mean, cov) in enumerate(model):
            S, Z = cov[~m][:, ~m], X[rows][:, ~m] - mean[~m]
            logs[rows, k] -= ((Z @ np.linalg.inv(S) * Z).sum(1) + np.linalg.slogdet(S)[1]) / 2
    return softmax(logs, axis=1)
`;

const head = (posteriors: Float64Array[]): Float64Array => posteriors[0].subarray(0, CHECKED);

async function missingCells(bench: Bench, rows: number, width: number, classes: number): Promise<void> {
  const size = `${sizeName(rows, width)}, ${classes} classes, 10% missing`;
  if (!["fit", "posteriors"].some((job) => bench.wants(`QDA ${job}, ${size}`))) return;
  const { columns: whole, labels } = normalClasses(rows, width, classes);
  const random = randomSource(3);
  const data = { columns: whole.map((column) => column.map((cell) => (random() < MISSING ? Number.NaN : cell))) };
  const shared = { inputs: { X: data.columns, y: labels }, large: true };
  await bench.compare({
    ...shared,
    name: `QDA fit, ${size}`,
    ours: () => qda().fit(data, labels).model,
    answer: (model) => head(model.posteriors(data)),
    peers: [{ name: "numpy EM", setup: NUMPY, run: "fit(X, y)", answer: `posteriors(result, X[:${CHECKED}])[:, 0]` }],
  });
  const { model } = qda().fit(data, labels);
  await bench.compare({
    ...shared,
    name: `QDA posteriors, ${size}`,
    ours: () => model.posteriors(data),
    answer: head,
    peers: [
      {
        name: "numpy marginals",
        setup: `${NUMPY}model = fit(X, y)`,
        run: "posteriors(model, X)",
        answer: `result[:${CHECKED}, 0]`,
      },
    ],
  });
}

async function categories(bench: Bench, rows: number, width: number, classes: number): Promise<void> {
  const size = `${sizeName(rows, width)}, ${classes} classes`;
  if (!["fit", "posteriors"].some((job) => bench.wants(`Categories ${job}, ${size}`))) return;
  const { columns: numbers, labels } = normalClasses(rows, width, classes);
  const names = [..."abcde"];
  const columns = numbers.map((column) => column.map((cell) => Math.min(4, Math.max(0, Math.round(cell + 2)))));
  const data = { columns, variables: columns.map((_, index) => ({ name: `c${index}`, categories: names })) };
  const shared = { inputs: { X: columns, y: labels }, large: true };
  const setup = "from sklearn.naive_bayes import CategoricalNB\nX = X.astype(int)\n";
  const name = "scikit-learn CategoricalNB";
  await bench.compare({
    ...shared,
    name: `Categories fit, ${size}`,
    ours: () => naiveBayes().fit(data, labels).model,
    answer: (model) => head(model.posteriors(data)),
    peers: [{ name, setup, run: "CategoricalNB().fit(X, y)", answer: `result.predict_proba(X[:${CHECKED}])[:, 0]` }],
  });
  const { model } = naiveBayes().fit(data, labels);
  await bench.compare({
    ...shared,
    name: `Categories posteriors, ${size}`,
    ours: () => model.posteriors(data),
    answer: head,
    peers: [
      {
        name,
        setup: `${setup}model = CategoricalNB().fit(X, y)`,
        run: "model.predict_proba(X)",
        answer: `result[:${CHECKED}, 0]`,
      },
    ],
  });
}

export async function suite(bench: Bench): Promise<void> {
  await missingCells(bench, 20_000, 16, 3);
  await missingCells(bench, 200_000, 4, 3);
  await categories(bench, 1_000_000, 8, 3);
}
