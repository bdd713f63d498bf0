import { type Command as JobName, modelOptions } from "@densitas/schemas";
import { Option } from "commander";
import * as z from "zod/mini";
import { anything, list, number, numbers, pairs, pathEnding, threadCount } from "./values.ts";

/** Options under one heading of the help, and the part of the job that they fill: none for the command's own. */
export interface OptionGroup {
  readonly heading: string;
  readonly into?: "job" | "settings" | "read";
  readonly options: readonly Option[];
}

function option<Value>(flags: string, description: string, parse?: (text: string, earlier: Value) => Value): Option {
  const made = new Option(flags, description);
  return parse ? made.argParser(parse) : made;
}

function seed(): Option {
  return option("--seed <n>", "fixes every random choice; the same by default", number);
}

function weights(): Option {
  return option("--weights <column>", "frequencies: weight 2 equals a repeated row");
}

function model(): OptionGroup {
  const shaping = Object.entries(modelOptions).map(([name, schema]) => {
    const description = z.globalRegistry.get(schema)?.description ?? "";
    return schema.def.type === "boolean"
      ? option(`--no-${name}`, `do not ${description}`)
      : option(`--${name} <value>`, description, anything);
  });
  const options = [option("--model <name>", "one of the models below; by default auto"), ...shaping, seed()];
  return { heading: "The model:", into: "settings", options };
}

function reporting(): OptionGroup {
  const options = [
    option("--quantile <p,...>", "quantiles to report, as in 0.1,0.99", numbers),
    option("--level <p>", "the level of every interval; by default 0.95", number),
    option("--no-diagnostics", "skip the tests of fit and the sketch"),
  ];
  return { heading: "What to report:", into: "job", options };
}

function deciding(...more: Option[]): OptionGroup {
  const priors = (text: string): unknown =>
    text === "equal" ? text : pairs(text).map(([label, prior]) => ({ label, prior: number(prior) }));
  const options = [
    option("--class-priors <priors>", "a=0.3,b=0.7, or equal; by default the class frequencies", priors),
    option("--costs <file>", "a table: a row for each true class, a column for each decision"),
    option("--reject <p>", "decide nothing where the best posterior is below p", number),
    ...more,
  ];
  return { heading: "Decisions:", into: "job", options };
}

function reading(): OptionGroup {
  const types = (text: string, earlier: object[] = []): object[] => [
    ...earlier,
    ...pairs(text).map(([column, type]) => ({ column, type })),
  ];
  const options = [
    option("--encoding <name>", "such as utf-8, windows-1252 or gbk"),
    option("--sheet <name>", "the sheet of a workbook"),
    option("--separator <character>", "what stands between cells"),
    option("--decimal <mark>", "the decimal mark: . or ,"),
    option("--header", "the first row names the columns"),
    option("--no-header", "the first row is data"),
    option("--skip <lines>", "lines to pass over first", number),
    option("--missing <words>", "further spellings of a missing value", list),
    option("--types <column=type,...>", "number, category, text or date", types),
  ];
  return {
    heading: "Reading the data (a path, or - for standard input), where looking at it is not enough:",
    into: "read",
    options,
  };
}

function output(saved?: "model" | "rows", required = false): OptionGroup {
  const out = option(
    "-o, --out <file>",
    saved === "model" ? "save the model" : "write the rows to a file",
  ).makeOptionMandatory(required);
  return {
    heading: "Output:",
    options: [
      ...(saved ? [out] : []),
      option("--json", "print one JSON document"),
      option("--threads <n>", "how many a large job may use; by default one for each core", threadCount),
    ],
  };
}

function plot(what: string): Option {
  return option("--plot <file.svg>", `draw ${what}`, pathEnding(".svg"));
}

function gallery(names: string): OptionGroup {
  const options = [
    plot("the main picture"),
    option("--picture <name>", `draw another: ${names}`),
    option("--axes <columns>", "the one or two columns to draw over", list),
    option("--report <file.html>", "write the whole report, with every picture", pathEnding(".html")),
  ];
  return { heading: "Pictures:", options };
}

const FIT_PICTURES = "density, cdf, qq, contours, likelihood, posterior-PARAMETER";
const CLASS_PICTURES = "regions, classes, confusion, roc, calibration, rejection";

/** The options that every job command has besides its own. */
export function extending(): OptionGroup {
  const plugin = option("--plugin <file>", "run this JavaScript file, which adds models; may be repeated");
  return { heading: "Plugins:", options: [plugin] };
}

function own(heading: string, ...options: Option[]): OptionGroup {
  return { heading, into: "job", options };
}

/** The options of each command. */
export const OPTION_GROUPS: Record<JobName, () => OptionGroup[]> = {
  fit: () => [
    own(
      "The data:",
      option("-c, --column <names>", "what to fit; several give one joint density", list),
      weights(),
      option("--censored <column>", "1, true or yes where the true value lies above the one given"),
      option("--event <column>", "the opposite of --censored"),
      option("--upper <column>", "the value lies between --column and this; an empty end is open"),
    ),
    model(),
    reporting(),
    output("model"),
    gallery(FIT_PICTURES),
    reading(),
  ],
  train: () => [
    own(
      "The data:",
      option("-l, --label <column>", "the column of classes").makeOptionMandatory(),
      option("--features <names>", "the columns to use; by default every usable one", list),
      weights(),
    ),
    model(),
    deciding(
      option("--positive <class>", "of two classes, the one to detect"),
      option("--false-positive-rate <p>", "detect as many as this rate of false alarms allows", number),
    ),
    own("What to report:", option("--folds <n>", "the folds of cross-validation, 5 by default; 0 skips it", number)),
    output("model"),
    gallery(CLASS_PICTURES),
    reading(),
  ],
  predict: () => [
    own("What to report:", option("--explain", "add each feature's evidence for the decision, in log odds")),
    deciding(),
    output("rows"),
    { heading: "Pictures:", options: [plot("the evidence for the first row")] },
    reading(),
  ],
  evaluate: () => [
    own(
      "The data:",
      option("-l, --label <column>", "the column of true classes; by default as in training"),
      weights(),
      seed(),
    ),
    deciding(),
    output(),
    gallery(CLASS_PICTURES),
    reading(),
  ],
  score: () => [
    own("Rarity:", option("--rarer-than <p>", "write only the rows whose rarity is below p", number), seed()),
    output("rows"),
    reading(),
  ],
  sample: () => [
    own("The draws:", option("-n, --count <n>", "how many rows", number).makeOptionMandatory(), seed()),
    output("rows"),
  ],
  update: () => [own("The data:", weights()), reporting(), output("model", true), gallery(FIT_PICTURES), reading()],
  merge: () => [reporting(), output("model", true), gallery(FIT_PICTURES)],
};
