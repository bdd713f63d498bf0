import {
  bayesClassifier,
  gamma,
  histogram,
  mixture,
  mixtureOf,
  nearestNeighbors,
  normal,
  randomSource,
  rarity,
} from "@densitas/core";
import type { Bench } from "../bench.ts";
import { normalClasses, sizeName } from "../data.ts";

const EM_STEPS = 30;

async function histograms(bench: Bench): Promise<void> {
  const cases = [
    { rows: 1_000_000, bins: 100, numpy: "100" },
    { rows: 1_000_000, bins: 100, numpy: "100, weights=w", weighted: true },
    { rows: 1_000_000, bins: "freedman-diaconis", numpy: "'fd'" },
    { rows: 10_000, bins: 30, numpy: "30" },
  ] as const;
  for (const { rows, bins, numpy, ...rest } of cases) {
    const [x] = normalClasses(rows, 1, 2).columns;
    const w = new Float64Array(rows).map(randomSource(2));
    const options = "weighted" in rest ? { weights: w } : {};
    await bench.compare({
      name: `Histogram, ${sizeName(rows)}, ${bins} bins${options.weights ? ", weighted" : ""}`,
      inputs: { x, w },
      large: rows >= 100_000,
      ours: () => histogram({ bins }).fit(x, options).model,
      answer: ({ params }) => params.counts,
      peers: [{ name: "numpy", run: `np.histogram(x, ${numpy})[0]` }],
    });
  }
  const { columns } = normalClasses(1_000_000, 3, 2);
  await bench.compare({
    name: "Histogram, 1M × 3, 20 bins each",
    inputs: { X: columns },
    large: true,
    ours: () => histogram({ bins: 20 }).fit({ columns }).model,
    answer: ({ params }) => params.counts,
    peers: [{ name: "numpy", run: "np.histogramdd(X, 20)[0]", answer: "result[result > 0]" }],
  });
}

async function neighbors(bench: Bench, rows: number, width: number, queries: number, k: number): Promise<void> {
  const name = `Neighbours, ${sizeName(rows, width)} at ${sizeName(queries)} points, k = ${k}`;
  if (!bench.wants(name)) return;
  const all = normalClasses(rows + queries, width, 1).columns;
  const [columns, at] = [all.map((column) => column.slice(0, rows)), all.map((column) => column.slice(rows))];
  const setup = `
from scipy.spatial import cKDTree
from scipy.special import gammaln
from sklearn.neighbors import NearestNeighbors`;
  const answer = `np.log(${k / rows}) - ${width} * np.log(result[:, -1] * np.pi ** 0.5) + gammaln(${width / 2 + 1})`;
  const tree = { name: "scipy cKDTree", run: `cKDTree(X).query(Q, [${k}], workers=-1)[0]` };
  const brute = {
    name: "scikit-learn brute",
    run: `NearestNeighbors(n_neighbors=${k}, algorithm="brute").fit(X).kneighbors(Q)[0]`,
  };
  await bench.compare({
    name,
    inputs: { X: columns, Q: at },
    target: 1,
    large: rows >= 100_000,
    ours: () => nearestNeighbors({ k, standardize: false }).fit({ columns }).model.logDensities({ columns: at }),
    answer: (values) => values,
    peers: (width < 6 ? [tree] : width < 12 ? [tree, brute] : [brute]).map((peer) => ({ ...peer, setup, answer })),
  });
}

async function vote(bench: Bench): Promise<void> {
  const { columns, labels } = normalClasses(20_000, 16, 3);
  const at = normalClasses(2000, 16, 3, 2).columns;
  const fit = bayesClassifier(nearestNeighbors({ k: 15, standardize: false })).fit;
  await bench.compare({
    name: "Vote of 15 neighbours, 20k × 16 at 2k points",
    inputs: { X: columns, y: labels, Q: at },
    target: 1,
    ours: () => fit({ columns }, labels).model.posteriors({ columns: at }),
    answer: ([first]) => first,
    peers: [
      {
        name: "scikit-learn",
        setup: "from sklearn.neighbors import KNeighborsClassifier",
        run: "KNeighborsClassifier(15).fit(X, y).predict_proba(Q)[:, 0]",
      },
    ],
  });
}

async function mixtures(bench: Bench): Promise<void> {
  const { columns } = normalClasses(100_000, 4, 5);
  const indices = [0, 1, 2, 3, 4];
  const start = {
    weights: indices.map(() => 0.2),
    means: indices.map((row) => columns.map((column) => column[row])),
    covariances: indices.map(() => columns.map((_, i) => columns.map((_, j) => Number(i === j)))),
  };
  const given = "weights_init=[0.2] * 5, means_init=X[:5], precisions_init=[np.eye(4)] * 5";
  await bench.compare({
    name: `Mixture, ${EM_STEPS} EM steps, 100k × 4, 5 components`,
    inputs: { X: columns },
    target: 5,
    large: true,
    // Both start from the same place, but extrapolated steps get farther, so the likelihoods agree only roughly.
    tolerance: 0.01,
    ours: () => mixture({ start, maxIterations: EM_STEPS, tolerance: 0 }).fit({ columns }),
    answer: ({ logLikelihood = Number.NaN }) => [logLikelihood / 100_000],
    peers: [
      {
        name: "scikit-learn",
        setup: "from sklearn.mixture import GaussianMixture",
        run: `GaussianMixture(5, max_iter=${EM_STEPS}, tol=0, reg_covar=0, ${given}).fit(X)`,
        answer: "[result.score(X)]",
      },
    ],
  });
  const shape = mixtureOf([gamma({ shape: 4, rate: 2 }), normal({ mean: 9, sd: 1 })], [2, 1]);
  const values = shape.draw?.(1_000_000) as Float64Array;
  const jobs = {
    "Mixture with components by BIC, 1k": () => mixture().fit(values.slice(0, 1000)),
    "Mixture with components by BIC, 1M": () => mixture().fit(values),
    "Mixture with components by BIC, 100k × 4": () => mixture().fit({ columns }),
    "Rarity under a mixture, 1M": () => rarity(shape).of(values),
  };
  for (const [name, job] of Object.entries<() => unknown>(jobs)) {
    if (bench.wants(name)) bench.figure({ name, value: bench.time(job).milliseconds, unit: "ms" });
  }
}

export async function suite(bench: Bench): Promise<void> {
  await histograms(bench);
  await neighbors(bench, 100_000, 3, 100_000, 10);
  await neighbors(bench, 100_000, 3, 10_000, 316);
  await neighbors(bench, 100_000, 1, 10_000, 316);
  await neighbors(bench, 50_000, 8, 2000, 10);
  await neighbors(bench, 10_000, 64, 2000, 10);
  await neighbors(bench, 10_000, 64, 2000, 100);
  await vote(bench);
  await mixtures(bench);
}
