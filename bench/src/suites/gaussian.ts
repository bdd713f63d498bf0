import { type Classifier, lda, mle, multivariateNormal, naiveBayes, qda, randomSource } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { asRows, normalClasses, sizeName } from "../data.ts";

const IMPORTS = `
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA, QuadraticDiscriminantAnalysis as QDA
from sklearn.naive_bayes import GaussianNB
`;
/** Each classifier, with every solver of scikit-learn's that gives the same model. */
const CLASSIFIERS = [
  { title: "QDA", estimator: qda, solvers: { svd: "QDA(tol=0)", eigen: "QDA(solver='eigen', tol=0)" } },
  { title: "LDA", estimator: lda, solvers: { lsqr: "LDA(solver='lsqr')", eigen: "LDA(solver='eigen')" } },
  { title: "Naive Bayes", estimator: naiveBayes, solvers: { GaussianNB: "GaussianNB(var_smoothing=0)" } },
];
const SHAPES = [
  { rows: 1_000_000, width: 4, classes: 3 },
  { rows: 200_000, width: 16, classes: 5 },
  { rows: 100_000, width: 32, classes: 5 },
  { rows: 1_000_000, width: 1, classes: 2 },
  { rows: 200_000, width: 7, classes: 26 },
  { rows: 20_000, width: 128, classes: 5 },
  { rows: 200_000, width: 13, classes: 2, fromRows: true },
  { rows: 10_000, width: 9, classes: 2 },
  { rows: 100, width: 3, classes: 2, fromRows: true },
];
/** Rows whose posteriors are compared. */
const CHECKED = 100;

function targetAt(width: number): number {
  return width > 32 ? 0.8 : 2;
}

async function classifiers(bench: Bench, { rows, width, classes, fromRows }: (typeof SHAPES)[number]): Promise<void> {
  const size = `${sizeName(rows, width)}, ${classes} classes${fromRows ? ", from rows" : ""}`;
  if (
    !CLASSIFIERS.some(
      ({ title }) => bench.wants(`${title} fit, ${size}`) || bench.wants(`${title} posteriors, ${size}`),
    )
  )
    return;
  const { columns, labels } = normalClasses(rows, width, classes);
  const data = fromRows ? asRows(columns) : { columns };
  const shared = { inputs: { X: columns, y: labels }, target: targetAt(width), large: rows > 10_000 };
  const head = (posteriors: Float64Array[]): Float64Array => posteriors[0].subarray(0, CHECKED);
  for (const { title, estimator, solvers } of CLASSIFIERS) {
    const peers = Object.entries(solvers).map(([solver, model]) => ({ name: `scikit-learn ${solver}`, model }));
    const fit = (): Classifier => estimator().fit(data, labels).model;
    await bench.compare({
      ...shared,
      name: `${title} fit, ${size}`,
      ours: fit,
      answer: (model) => head(model.posteriors(data)),
      peers: peers.map(({ name, model }) => ({
        name,
        setup: IMPORTS,
        run: `${model}.fit(X, y)`,
        answer: `result.predict_proba(X[:${CHECKED}])[:, 0]`,
      })),
    });
    const fitted = fit();
    await bench.compare({
      ...shared,
      name: `${title} posteriors, ${size}`,
      ours: () => fitted.posteriors(data),
      answer: head,
      peers: peers.map(({ name, model }) => ({
        name,
        setup: `${IMPORTS}model = ${model}.fit(X, y)`,
        run: "model.predict_proba(X)",
        answer: `result[:${CHECKED}, 0]`,
      })),
    });
  }
}

async function weighted(bench: Bench): Promise<void> {
  const { columns, labels } = normalClasses(200_000, 16, 5);
  const weights = new Float64Array(labels.length).map(randomSource(2));
  await bench.compare({
    name: "Naive Bayes fit, 200k × 16, 5 classes, weighted",
    inputs: { X: columns, y: labels, w: weights },
    ours: () => naiveBayes().fit({ columns }, labels, { weights }).model,
    answer: (model) => model.posteriors({ columns })[0].subarray(0, CHECKED),
    peers: [
      {
        name: "scikit-learn GaussianNB",
        setup: IMPORTS,
        run: "GaussianNB(var_smoothing=0).fit(X, y, w)",
        answer: `result.predict_proba(X[:${CHECKED}])[:, 0]`,
      },
    ],
    large: true,
  });
}

async function oneRecord(bench: Bench): Promise<void> {
  const { columns, labels } = normalClasses(1000, 8, 3);
  const record = [columns.map((column) => column[0])];
  for (const { title, estimator, solvers } of CLASSIFIERS) {
    const { model } = estimator().fit({ columns }, labels);
    await bench.compare({
      name: `${title} posteriors, one record of 8`,
      inputs: { X: columns, y: labels },
      ours: () => model.posteriors(record),
      answer: (posteriors) => posteriors.map(([p]) => p),
      peers: [
        {
          name: "scikit-learn",
          setup: `${IMPORTS}model = ${Object.values(solvers)[0]}.fit(X, y); x = X[:1]`,
          run: "model.predict_proba(x)",
        },
      ],
    });
  }
}

async function densities(bench: Bench, rows: number, width: number): Promise<void> {
  const size = sizeName(rows, width);
  const { columns } = normalClasses(rows, width, 1);
  const weights = new Float64Array(rows).map(randomSource(2));
  const shared = { inputs: { X: columns, w: weights }, target: targetAt(width), large: rows > 10_000 };
  const fit = (options = {}): ReturnType<typeof multivariateNormal> =>
    mle(multivariateNormal).fit({ columns }, options).model;
  const answer = ({ params }: ReturnType<typeof fit>): number[] => params.covariance.flat();
  // numpy is quickest with each variable in one run of memory.
  const setup = "T = np.ascontiguousarray(X.T)";
  await bench.compare({
    ...shared,
    name: `Multivariate normal fit, ${size}`,
    ours: fit,
    answer,
    peers: [{ name: "numpy cov", setup, run: "np.cov(T, bias=True)" }],
  });
  await bench.compare({
    ...shared,
    name: `Multivariate normal fit, ${size}, numpy given rows`,
    ours: fit,
    answer,
    peers: [{ name: "numpy cov", run: "np.cov(X, rowvar=False, bias=True)" }],
    large: false,
  });
  await bench.compare({
    ...shared,
    name: `Multivariate normal fit, ${size}, weighted`,
    ours: () => fit({ weights }),
    answer,
    peers: [{ name: "numpy cov", setup, run: "np.cov(T, bias=True, aweights=w)" }],
  });
  const model = fit();
  await bench.compare({
    ...shared,
    name: `Multivariate normal log density, ${size}`,
    ours: () => model.logDensities({ columns }),
    answer: (values) => values.subarray(0, CHECKED),
    peers: [
      {
        name: "scipy",
        setup: "model = stats.multivariate_normal(X.mean(0), np.cov(X.T, bias=True))",
        run: "model.logpdf(X)",
        answer: `result[:${CHECKED}]`,
      },
    ],
  });
}

export async function suite(bench: Bench): Promise<void> {
  for (const shape of SHAPES) await classifiers(bench, shape);
  await weighted(bench);
  await oneRecord(bench);
  for (const [rows, width] of [
    [1_000_000, 4],
    [200_000, 16],
    [20_000, 128],
    [10_000, 5],
  ])
    await densities(bench, rows, width);
}
