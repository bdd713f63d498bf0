/** What the top-level help needs to know of a command. Its options load only when it is called. */
export interface CommandOutline {
  readonly arguments: string;
  readonly summary: string;
  readonly examples: readonly string[];
}

export const COMMANDS = {
  fit: {
    arguments: "<data>",
    summary: "estimate a density",
    examples: [
      "fit waits.csv",
      "fit waits.csv --model gamma --quantile 0.99 --out waits.json",
      "fit fans.csv --column hours --censored censored --model weibull --quantile 0.1",
      "fit faithful.csv --column eruptions,waiting",
    ],
  },
  train: {
    arguments: "<data>",
    summary: "build a classifier",
    examples: [
      "train penguins.csv --label species --out penguins.json",
      "train penguins.csv --label species --features bill_len,bill_dep --model qda",
      "train tests.csv --label ill --positive yes --false-positive-rate 0.05",
    ],
  },
  predict: {
    arguments: "<model> <data>",
    summary: "class and posteriors of each row",
    examples: [
      "predict penguins.json new.csv --out predicted.csv",
      "predict penguins.json new.csv --explain",
      "predict penguins.json new.csv --costs costs.csv --reject 0.9",
    ],
  },
  evaluate: {
    arguments: "<model> <data>",
    summary: "how well a model does on these rows",
    examples: ["evaluate penguins.json held-out.csv"],
  },
  score: {
    arguments: "<model> <data>",
    summary: "log density and rarity of each row",
    examples: ["score waits.json today.csv", "score waits.json today.csv --rarer-than 0.001"],
  },
  sample: {
    arguments: "<model>",
    summary: "draw from a model",
    examples: ["sample waits.json --count 1000 --seed 7"],
  },
  update: {
    arguments: "<model> <data>",
    summary: "add rows to a saved model",
    examples: ["update waits.json today.csv --out waits.json"],
  },
  merge: {
    arguments: "<models...>",
    summary: "join models fitted on shards of the rows",
    examples: ["merge east.json west.json --out all.json"],
  },
} satisfies Record<string, CommandOutline>;
