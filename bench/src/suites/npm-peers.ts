// The packages that a JavaScript user would otherwise pick.
import { mle, multivariateNormal, naiveBayes, normal, parzen } from "@densitas/core";
import { density1d } from "fast-kde";
import { covariance, Matrix } from "ml-matrix";
import { GaussianNB } from "ml-naivebayes";
import type { Bench } from "../bench.ts";
import { asRows, normalClasses, sizeName } from "../data.ts";

const CHECKED = 50;
/** ml-naivebayes 4.0.0 predicts from the first two columns alone, so its answers are right only for two. */
const WIDTH = 2;

async function classify(bench: Bench, size: number): Promise<void> {
  const { columns, labels: codes } = normalClasses(size, WIDTH, 3);
  const [rows, labels] = [asRows(columns), [...codes]];
  const trained = (): GaussianNB => {
    const model = new GaussianNB();
    model.train(rows, labels);
    return model;
  };
  const { model } = naiveBayes().fit(rows, labels);
  const peer = trained();
  await bench.compare({
    name: `Naive Bayes fit, ${sizeName(size, WIDTH)}, from rows`,
    ours: () => naiveBayes().fit(rows, labels).model,
    answer: (fitted) => fitted.predict(rows.slice(0, CHECKED)),
    peers: [{ name: "ml-naivebayes", run: () => trained().predict(rows.slice(0, CHECKED)) }],
  });
  await bench.compare({
    name: `Naive Bayes labels, ${sizeName(size, WIDTH)}, from rows`,
    ours: () => model.predict(rows),
    answer: (predicted) => predicted.slice(0, CHECKED),
    peers: [{ name: "ml-naivebayes", run: () => peer.predict(rows).slice(0, CHECKED) }],
  });
  const matrix = new Matrix(rows);
  await bench.compare({
    name: `Covariance, ${sizeName(size, WIDTH)}, from rows`,
    ours: () => mle(multivariateNormal).fit(rows).model,
    answer: ({ params }) => params.covariance.flat(),
    peers: [
      {
        name: "ml-matrix",
        run: () =>
          covariance(matrix)
            .mul(1 - 1 / size)
            .to1DArray(),
      },
    ],
  });
}

/** fast-kde bins the data and approximates the kernel, so it does less: it has no target. */
async function smooth(bench: Bench, size: number): Promise<void> {
  const values = normal({ mean: 0, sd: 1 }).draw(size);
  const binned = (): { x: number; y: number }[] => [
    ...density1d(values, { bandwidth: 0.2, extent: [-6, 6], bins: 512 }),
  ];
  const grid = binned().map(({ x }) => x);
  await bench.compare({
    name: `Parzen, ${sizeName(size)} on a grid of 512`,
    ours: () => parzen({ bandwidth: 0.2 }).fit(values).model.logDensities(grid),
    answer: (logs) => logs.map(Math.exp),
    peers: [{ name: "fast-kde, to 1e-2", run: () => binned().map(({ y }) => y) }],
    tolerance: 1e-2,
    target: 0,
  });
}

export async function suite(bench: Bench): Promise<void> {
  for (const size of [10_000, 100_000]) {
    await classify(bench, size);
    await smooth(bench, size);
  }
}
