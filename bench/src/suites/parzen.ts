import { lognormal, normal, parzen } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";
import type { PythonPeer } from "../python.ts";

const BANDWIDTH = 0.25;
const IMPORTS = `
from sklearn.neighbors import KernelDensity
from KDEpy import TreeKDE
def scipy_kde(X, w, covariance):
    kde = stats.gaussian_kde(X.T, weights=w)
    kde.covariance, kde.cho_cov = covariance, np.linalg.cholesky(covariance)
    return kde
X, P = X.reshape(len(X), -1), P.reshape(len(P), -1)
`;
const SHAPES = [
  { rows: 100_000, points: 10_000, width: 1, target: 100 },
  { rows: 10_000, points: 2000, width: 1, weighted: true },
  { rows: 10_000, points: 2000, width: 2 },
  { rows: 10_000, points: 2000, width: 8 },
  { rows: 10_000, points: 2000, width: 8, slanted: true },
  { rows: 5000, points: 1000, width: 3, weighted: true },
  { rows: 200, points: 200, width: 1 },
  { rows: 200, points: 200, width: 2 },
];

/** Both sides fit and then evaluate. Grid and FFT estimators are left out, since they do not reach 1e-8. */
async function gaussianSums(bench: Bench, shape: (typeof SHAPES)[number]): Promise<void> {
  const { rows, points, width, weighted, slanted, target } = shape;
  const traits = `${weighted ? ", weighted" : ""}${slanted ? ", full matrix" : ""}`;
  const name = `Parzen, ${sizeName(rows, width)} at ${sizeName(points)} points${traits}`;
  if (!bench.wants(name)) return;
  const all = normalClasses(rows + points, width, 2).columns;
  const [columns, at] = [all.map((column) => column.slice(points)), all.map((column) => column.slice(0, points))];
  const weights = weighted ? lognormal({ meanlog: 0, sdlog: 1 }).draw(rows) : undefined;
  const link = slanted ? 0.3 : 0;
  const matrix = columns.map((_, i) => columns.map((_, j) => BANDWIDTH ** 2 * (i === j ? 1 : link)));
  const w = weighted ? "w" : "None";
  const scipy = `scipy_kde(X, ${w}, np.array(${JSON.stringify(matrix)}))`;
  const peers: PythonPeer[] = [{ name: "scipy", run: `${scipy}.pdf(P.T)`, answer: "np.log(result)" }];
  // The others are slower than scipy, and would take minutes on the largest shape.
  if (rows <= 5000) {
    const fitted = `KernelDensity(bandwidth=${BANDWIDTH}).fit(X, sample_weight=${w})`;
    peers.push({ name: "scikit-learn", run: `${fitted}.score_samples(P)` });
  }
  await bench.compare({
    name,
    inputs: { X: columns, P: at, ...(weights && { w: weights }) },
    ours: () =>
      parzen({ bandwidth: slanted ? matrix : BANDWIDTH })
        .fit({ columns }, { weights })
        .model.logDensities({ columns: at }),
    answer: (logs) => logs,
    peers: peers.map((peer) => ({ ...peer, setup: IMPORTS })),
    target,
    large: rows >= 100_000,
  });
}

async function compactSums(bench: Bench): Promise<void> {
  const values = normal({ mean: 0, sd: 1 }).draw(50_000);
  const at = values.slice(0, 2000);
  const radius = BANDWIDTH * Math.sqrt(5);
  await bench.compare({
    name: "Parzen, Epanechnikov, 50k × 1 at 2k points",
    inputs: { X: values, P: at },
    ours: () => parzen({ bandwidth: BANDWIDTH, kernel: "epanechnikov" }).fit(values).model.logDensities(at),
    answer: (logs) => logs,
    peers: [
      {
        name: "scikit-learn",
        run: `KernelDensity(kernel='epanechnikov', bandwidth=${radius}).fit(X).score_samples(P)`,
      },
      { name: "KDEpy tree", run: `np.log(TreeKDE(kernel='epa', bw=${BANDWIDTH}).fit(X).evaluate(P, eps=1e-12))` },
    ].map((peer) => ({ ...peer, setup: IMPORTS })),
  });
}

async function oneRecord(bench: Bench): Promise<void> {
  const values = normal({ mean: 0, sd: 1 }).draw(10_000);
  const { model } = parzen({ bandwidth: BANDWIDTH }).fit(values);
  await bench.compare({
    name: "Parzen, 10k × 1 at one point",
    inputs: { X: values, P: Float64Array.of(0.3) },
    ours: () => model.logDensity(0.3),
    answer: (log) => [log],
    peers: [
      {
        name: "scipy",
        setup: `${IMPORTS}kde = scipy_kde(X, None, np.array([[${BANDWIDTH ** 2}]]))`,
        run: "kde.pdf(0.3)",
        answer: "np.log(result)",
      },
    ],
  });
}

function largeFits(bench: Bench): void {
  const values = lognormal({ meanlog: 0, sdlog: 1 }).draw(2_000_000);
  const [first, second] = [values.subarray(0, 1e6), values.subarray(1e6)];
  const seconds = (name: string, work: () => unknown, atMost?: number): void => {
    if (bench.wants(name)) bench.figure({ name, value: bench.time(work).milliseconds / 1000, unit: "s", atMost });
  };
  seconds("Parzen, 1M values at 1M points", () => parzen({ bandwidth: 0.05 }).fit(first).model.logDensities(second), 2);
  seconds("Parzen, Epanechnikov, 1M values at 1M points", () =>
    parzen({ bandwidth: 0.05, kernel: "epanechnikov" }).fit(first).model.logDensities(second),
  );
  seconds("Parzen default, fit of 2M values", () => parzen().fit(values), 2);
  seconds("Parzen default, fit of 2M values and the cdf of each", () => values.map(parzen().fit(values).model.cdf));
  seconds("Parzen default, fit of 1k values", () => parzen().fit(values.subarray(0, 1000)));
}

export async function suite(bench: Bench): Promise<void> {
  for (const shape of SHAPES) await gaussianSums(bench, shape);
  await compactSums(bench);
  await oneRecord(bench);
  largeFits(bench);
}
