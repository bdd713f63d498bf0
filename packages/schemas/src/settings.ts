import * as z from "zod/mini";

const count = z.int().check(z.positive());
const numbers = z.array(z.number());
const parameterValue = z.union([z.number(), numbers, z.array(numbers)]);

/** The seed of every random choice, unless another is given. */
export const seedSchema = z.int().check(z.nonnegative(), z.maximum(2 ** 31 - 1));

/**
 * The options that shape an estimator. A catalog entry names those that it takes; the command's flags
 * and the web app's fields are made from these schemas and their descriptions.
 */
export const modelOptions = {
  method: z.enum(["mle", "bayes"]).check(z.describe("maximum likelihood (the default) or Bayesian estimation")),
  fix: z.record(z.string(), parameterValue).check(z.describe("parameters that are known, as in sd=2")),
  prior: z
    .record(z.string(), z.union([parameterValue, z.record(z.string(), z.number())]))
    .check(z.describe("the prior's parameters, as in mean=0,sd=1, or a JSON file of them")),
  bins: z
    .union([count, z.enum(["sturges", "scott", "freedman-diaconis"]), numbers])
    .check(z.describe("a count of bins, their edges, or a rule: sturges, scott, freedman-diaconis")),
  range: z.tuple([z.number(), z.number()]).check(z.describe("the ends of the histogram, as in 0,100")),
  k: count.check(z.describe("the number of neighbours; by default the square root of the number of rows")),
  standardize: z.boolean().check(z.describe("measure distances in each column's standard deviations")),
  kernel: z
    .enum(["gaussian", "box", "ball", "epanechnikov", "triangular"])
    .check(z.describe("the window: gaussian (the default), box, ball, epanechnikov, triangular")),
  bandwidth: z
    .union([z.number().check(z.positive()), z.enum(["silverman", "scott", "sheather-jones", "cross-validation"])])
    .check(
      z.describe("the kernel's standard deviation, or a rule: silverman, scott, sheather-jones, cross-validation"),
    ),
  scale: z.enum(["linear", "log"]).check(z.describe("log fits the mixture to the logarithms of positive values")),
  components: count.check(z.describe("the number of components; by default chosen by BIC")),
};
/** The name of an option that shapes an estimator. */
export type ModelOption = keyof typeof modelOptions;

/** Checks the choice of an estimator and its options. */
export const settingsSchema = z.strictObject({
  model: z._default(z.string(), "auto"),
  seed: z.optional(seedSchema),
  ...z.partial(z.object(modelOptions)).shape,
});
/** Which estimator to use, and how. */
export type Settings = z.infer<typeof settingsSchema>;
