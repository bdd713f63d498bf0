// Densities and classifiers that have no suite of their own, once they are fitted.
import { bayes, bayesClassifier, histogram, mixture, mle, multivariateNormal, parzen, poisson } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";

const ROWS = 200_000;
const CHECKED = 100;
const head = (values: Float64Array): Float64Array => values.subarray(0, CHECKED);
/** Draws agree if the same share of them is positive. */
const positiveShare = (values: Float64Array): number[] => [values.filter((value) => value > 0).length / values.length];
const DRAWS = { tolerance: 0.01, large: true };

async function multivariate(bench: Bench): Promise<void> {
  const { columns } = normalClasses(ROWS, 7, 1);
  const size = sizeName(ROWS, 7);
  const normal = mle(multivariateNormal).fit({ columns }).model;
  const setup = "random, mean, cov = np.random.default_rng(1), X.mean(0), np.cov(X.T)";
  await bench.compare({
    ...DRAWS,
    name: `Multivariate normal draws, ${size}`,
    inputs: { X: columns },
    ours: () => normal.draw(ROWS).columns[6],
    answer: positiveShare,
    peers: [
      {
        name: "numpy",
        setup,
        run: `random.multivariate_normal(mean, cov, ${ROWS}, method="cholesky")`,
        answer: "[np.mean(result[:, 6] > 0)]",
      },
    ],
  });
  const student = bayes(multivariateNormal).fit({ columns: columns.map((cells) => cells.slice(0, 20)) }).model;
  const { location, scale, df } = student.toJSON().params as Record<string, unknown>;
  await bench.compare({
    name: `Multivariate t log density, ${size}`,
    inputs: { X: columns },
    ours: () => student.logDensities({ columns }),
    answer: head,
    peers: [
      {
        name: "scipy",
        setup: `model = stats.multivariate_t(*${JSON.stringify([location, scale, df])})`,
        run: "model.logpdf(X)",
        answer: `result[:${CHECKED}]`,
      },
    ],
    large: true,
  });
}

async function mixtures(bench: Bench): Promise<void> {
  const { columns } = normalClasses(ROWS, 3, 4);
  const size = `${sizeName(ROWS, 3)}, 4 components`;
  const { model } = mixture({ components: 4 }).fit({ columns: columns.map((cells) => cells.slice(0, 5000)) });
  const draw = model.draw as (count: number) => { columns: Float64Array[] };
  const { weights, means, covariances } = model.params as unknown as Record<string, unknown>;
  const setup = `
from sklearn.mixture import GaussianMixture
model = GaussianMixture(4)
model.weights_, model.means_, model.covariances_ = map(np.array, ${JSON.stringify([weights, means, covariances])})
model.precisions_cholesky_ = np.linalg.inv(np.linalg.cholesky(model.covariances_)).transpose(0, 2, 1)`;
  await bench.compare({
    name: `Mixture log density, ${size}`,
    inputs: { X: columns },
    ours: () => model.logDensities({ columns }),
    answer: head,
    peers: [{ name: "scikit-learn", setup, run: "model.score_samples(X)", answer: `result[:${CHECKED}]` }],
    large: true,
  });
  await bench.compare({
    ...DRAWS,
    name: `Mixture draws, ${size}`,
    ours: () => draw(ROWS).columns[0],
    answer: positiveShare,
    peers: [{ name: "scikit-learn", setup, run: `model.sample(${ROWS})[0]`, answer: "[np.mean(result[:, 0] > 0)]" }],
  });
}

async function histograms(bench: Bench): Promise<void> {
  const [x] = normalClasses(ROWS, 1, 2).columns;
  const size = `${sizeName(ROWS)}, 50 bins`;
  const { model } = histogram({ bins: 50 }).fit(x);
  const setup = "model = stats.rv_histogram(np.histogram(x, 50), density=False); random = np.random.default_rng(1)";
  await bench.compare({
    name: `Histogram log density, ${size}`,
    inputs: { x },
    ours: () => model.logDensities(x),
    answer: head,
    peers: [{ name: "scipy", setup, run: "model.logpdf(x)", answer: `result[:${CHECKED}]` }],
    large: true,
  });
  await bench.compare({
    ...DRAWS,
    name: `Histogram draws, ${size}`,
    inputs: { x },
    ours: () => model.draw(ROWS) as Float64Array,
    answer: positiveShare,
    peers: [
      { name: "scipy", setup, run: `model.rvs(size=${ROWS}, random_state=random)`, answer: "[np.mean(result > 0)]" },
    ],
  });
}

/** No peer has these classifiers, so they are put together from the peers' densities. */
async function classifiers(bench: Bench): Promise<void> {
  const rule = `
from scipy.special import softmax
def posteriors(logs):
    return softmax(np.column_stack([logs(X[y == k]) + np.log(np.mean(y == k)) for k in range(3)]), axis=1)[:, 0]`;
  const { columns, labels } = normalClasses(ROWS, 5, 3);
  const counts = columns.map((cells) => cells.map((value) => Math.round(Math.abs(3 * value))));
  await bench.compare({
    name: `Poisson classes, fit and posteriors, ${sizeName(ROWS, 5)}, 3 classes`,
    inputs: { X: counts, y: labels },
    ours: () => bayesClassifier(mle(poisson)).fit({ columns: counts }, labels).model.posteriors({ columns: counts })[0],
    answer: head,
    peers: [
      {
        name: "numpy",
        setup: rule,
        // The factorials are the same in every class.
        run: "posteriors(lambda rows: X @ np.log(rows.mean(0)) - rows.mean(0).sum())",
        answer: `result[:${CHECKED}]`,
      },
    ],
    large: true,
  });
  const [known, at] = [columns.map((cells) => cells.slice(0, 10_000)), columns.map((cells) => cells.slice(-2000))];
  const y = labels.slice(0, 10_000);
  await bench.compare({
    name: "Parzen classes, fit and posteriors, 10k × 5 at 2k points, 3 classes",
    inputs: { X: known, y, P: at },
    ours: () =>
      bayesClassifier(parzen({ bandwidth: 0.5 }))
        .fit({ columns: known }, y)
        .model.posteriors({ columns: at })[0],
    answer: head,
    peers: [
      {
        name: "scipy",
        setup: `${rule}
def logs(rows):
    kde = stats.gaussian_kde(rows.T)
    kde.covariance, kde.cho_cov = 0.25 * np.eye(5), 0.5 * np.eye(5)
    return np.log(kde.pdf(P.T))`,
        run: "posteriors(logs)",
        answer: `result[:${CHECKED}]`,
      },
    ],
  });
}

export async function suite(bench: Bench): Promise<void> {
  for (const part of [multivariate, mixtures, histograms, classifiers]) await part(bench);
}
