// Adds a saved model, and its answers, for each recipe that has none yet. It never replaces one.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { answers, catalog, place, run, updated } from "../fixtures/jobs.mjs";

const COLUMNS = { real: "error", nonnegative: "wait", positive: "wait", unit: "share", count: "count", binary: "flag" };

const fit = (columns, settings, more) => ({
  command: "fit",
  columns: columns.split(","),
  settings,
  diagnostics: false,
  ...more,
});
const train = (features, settings, more) => ({
  command: "train",
  label: "class",
  features: features.split(","),
  settings,
  folds: 0,
  ...more,
});
const bayes = (model, more) => ({ model, method: "bayes", ...more });

const recipes = {
  ...Object.fromEntries(
    catalog.models.flatMap(({ name, family }) =>
      family ? [[name, fit(COLUMNS[family.definition.support], { model: name })]] : [],
    ),
  ),
  categorical: fit("colour", { model: "categorical" }),
  "multivariate-normal": fit("x,y", { model: "multivariate-normal" }, { weights: "weight" }),
  "bayes-normal": fit("x", bayes("normal", { fix: { sd: 2 }, prior: { mean: 0, sd: 1 } })),
  "bayes-exponential": fit("wait", bayes("exponential")),
  "bayes-geometric": fit("count", bayes("geometric")),
  "bayes-uniform": fit("x", bayes("uniform")),
  "bayes-lognormal": fit("wait", bayes("lognormal", { fix: { sdlog: 1 } })),
  "bayes-multivariate-normal": fit("x,y", bayes("multivariate-normal")),
  mixture: fit("x", { model: "mixture", components: 2 }),
  "mixture-joint": fit("x,y", { model: "mixture", components: 2 }),
  "mixture-log": fit("wait", { model: "mixture", components: 2, scale: "log" }),
  histogram: fit("x", { model: "histogram", bins: 6, range: [-6, 9] }),
  "histogram-joint": fit("x,y", { model: "histogram", bins: 3 }),
  knn: fit("x,y", { model: "knn" }, { weights: "weight" }),
  parzen: fit("wait", { model: "parzen" }),
  "parzen-joint": fit("wait,share", { model: "parzen" }),
  "parzen-plain": fit("x,y", { model: "parzen", bandwidth: 2, kernel: "epanechnikov" }, { weights: "weight" }),
  "classes-auto": train("x,y,wait,gappy,colour", { model: "auto" }),
  "classes-qda": train("x,y,gappy", { model: "qda" }, { reject: 0.9, classPriors: "equal" }),
  "classes-lda": train("x,y,colour", { model: "lda" }, { costs: "costs.csv" }),
  "classes-naive-bayes": train("x,gappy", { model: "naive-bayes" }),
  "classes-bayes-qda": train("x,y", bayes("qda")),
  "classes-gamma": train("wait,share", { model: "gamma" }),
  "classes-mixture": train("x,y", { model: "mixture" }),
  "classes-histogram": train("x,gappy", { model: "histogram" }),
  "classes-knn": train("x,gappy", { model: "knn" }),
  "classes-parzen": train("x,wait", { model: "parzen" }),
};

for (const folder of ["models", "answers"]) mkdirSync(place(folder), { recursive: true });
for (const [name, job] of Object.entries(recipes)) {
  if (existsSync(place(`models/${name}.json`))) continue;
  const text = JSON.stringify((await run({ ...job, data: "training.csv" })).outcome.model);
  const content = JSON.parse(text);
  const { summary, summaries } = content.training;
  const given = {
    saved: await answers(content),
    updated: (summary ?? summaries) && (await answers(await updated(content))),
  };
  writeFileSync(place(`answers/${name}.json`), `${JSON.stringify(given)}\n`);
  writeFileSync(place(`models/${name}.json`), `${text}\n`);
  console.log(`Added ${name}.`);
}
