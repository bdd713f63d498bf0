import type { Note } from "@densitas/schemas";
import { joinSamples } from "../data/join.ts";
import { HOLDS_ROWS } from "../data/training.ts";
import type { Density } from "../density/density.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { optionError } from "../errors.ts";
import { checkNames, copied } from "../options.ts";
import { neighborsDensity } from "./density.ts";
import { type NeighborsOptions, neighborhoodOf } from "./neighborhood.ts";
import { neighborVote } from "./vote.ts";

const IMPROPER: Note = {
  code: "improper-density",
  message:
    "A nearest-neighbour estimate does not integrate to one, so its likelihood compares with that of no other model.",
};

/** The k-nearest-neighbour estimator, p(x) = k / (N V). In a classifier all classes share the ball, which is the usual vote. */
export function nearestNeighbors(given: NeighborsOptions = {}): Estimator<Fit<Density<{ k: number }>>> {
  checkNames("nearestNeighbors", given, ["k", "standardize"]);
  const options = copied(given);
  const { k = 1 } = options;
  if (!(Number.isInteger(k) && k > 0)) {
    throw optionError("k", `k must be a whole number above 0, not ${k}`);
  }
  return defineEstimator({
    name: "knn",
    fitSample(sample) {
      const { notes, ...neighborhood } = neighborhoodOf(sample, options);
      return { model: neighborsDensity(neighborhood), notes: [...notes, IMPROPER, HOLDS_ROWS] };
    },
    classes: {
      fitClasses(classes) {
        const { notes, ...neighborhood } = neighborhoodOf(joinSamples(classes.map(({ sample }) => sample)), options);
        const {
          columns: [codes],
        } = joinSamples(
          classes.map(({ sample: { size } }, code) => ({ columns: [new Float64Array(size).fill(code)], size })),
        );
        return { model: neighborVote({ ...neighborhood, codes }), notes: [...notes, HOLDS_ROWS] };
      },
    },
  });
}
