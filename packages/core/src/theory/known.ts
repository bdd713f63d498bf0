import type { Label } from "@densitas/schemas";
import { classDensities } from "../classify/class-model.ts";
import { type Classifier, classifier } from "../classify/classifier.ts";
import { regionsOf } from "../classify/regions.ts";
import { toSample } from "../data/convert.ts";
import type { Density } from "../density/density.ts";
import { sharedVariables } from "../density/named.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { checkNames } from "../options.ts";
import { summarizeMoments } from "../summaries/moments.ts";

/** The draws from each density that stand in for its training rows. */
const DRAWS = 2000;

/** What is known besides the densities. */
export interface KnownOptions<Class extends Label> {
  /** P(class), in the order of the densities. They need not sum to one, and are equal by default. */
  readonly priors?: readonly number[];
  /** The names of the classes; by default 0, 1, 2 and so on. */
  readonly classes?: readonly Class[];
}

/** A classifier of any kind, as far as its theory is concerned. */
export type Classes = Pick<Classifier, "classes" | "priors" | "model">;

/** The Bayes classifier of known class densities. */
export function knownClassifier<Class extends Label = number>(
  densities: readonly Density[],
  options: KnownOptions<Class> = {},
): Classifier<Class> {
  checkNames("knownClassifier", options, ["priors", "classes"]);
  if (!(densities.length >= 2))
    throw new DensitasError("one-class", "a classifier needs a list of two densities or more");
  if (densities.some(({ discrete }) => !discrete !== !densities[0].discrete)) {
    throw new DensitasError("invalid-parameter", "the probability of a count does not compare with a density");
  }
  const { priors = densities.map(() => 1), classes = range(densities.length) as Class[] } = options;
  const model = classDensities([...densities]);
  return classifier({
    classes,
    priors,
    model,
    variables: sharedVariables(densities),
    regions() {
      const moments = densities.flatMap(({ draw }) => (draw ? summarizeMoments(toSample(draw(DRAWS))) : []));
      return moments.length === densities.length
        ? regionsOf([{ columns: range(model.dimension), moments }])
        : undefined;
    },
  });
}

/** The density of each class. */
export function densitiesOf({ model }: Classes): readonly Density[] {
  if (model.densities?.every(({ improper }) => !improper)) return model.densities;
  throw new DensitasError("unsupported", `a ${model.kind} model has no proper density for each class`);
}
