import { exponential } from "../../families/exponential.ts";
import { gamma } from "../../families/gamma.ts";
import { negativeBinomial } from "../../families/negative-binomial.ts";
import { poisson } from "../../families/poisson.ts";
import { mergeSummaries } from "../../summaries/summary.ts";
import type { Pair } from "../conjugate.ts";
import { lomax } from "../predictives/lomax.ts";
import { type OneParameter, oneParameter } from "./one-parameter.ts";
import { totalsOf } from "./totals.ts";

type Own = { shape: number; rate: number };

/** A rate of events ~ gamma(shape, rate), as after `shape` events in an exposure of `rate`. */
function gammaPrior(exposure: string): Omit<OneParameter<Own>, "weakPrior" | "update" | "predictive"> {
  return {
    kind: "gamma",
    keys: [
      { name: "shape", range: "positive", description: "events seen before" },
      { name: "rate", range: "positive", description: exposure },
    ],
    distribution: gamma,
    mode: ({ shape, rate }) => Math.max(0, shape - 1) / rate,
    worth: ({ rate }) => rate,
  };
}

/** Each row counts the events in one unit of exposure. The weak prior is half an event, in half a row at most. */
export function gammaPoisson(): Pair<Own> {
  return oneParameter(
    poisson,
    "rate",
    {},
    {
      ...gammaPrior("the rows in which they were seen"),
      weakPrior(classes) {
        const { weight, total } = totalsOf(classes.reduce(mergeSummaries));
        return { shape: 0.5, rate: 0.5 / Math.max(total / weight, 1) };
      },
      update({ shape, rate }, summary) {
        const { weight, total } = totalsOf(summary);
        return { shape: shape + total, rate: rate + weight };
      },
      predictive: ({ shape, rate }) => negativeBinomial({ size: shape, mean: shape / rate }),
    },
  );
}

/** Each row is the wait for one event. The weak prior is half an event at the rate of the quickest class. */
export function gammaExponential(): Pair<Own> {
  return oneParameter(
    exponential,
    "rate",
    {},
    {
      ...gammaPrior("the time in which they were seen"),
      weakPrior(classes) {
        const waits = classes.map(totalsOf).flatMap(({ weight, total }) => (total > 0 ? [total / weight] : []));
        if (waits.length === 0) return undefined;
        return { shape: 0.5, rate: 0.5 * Math.min(...waits) };
      },
      update({ shape, rate }, summary) {
        const { weight, total } = totalsOf(summary);
        return { shape: shape + weight, rate: rate + total };
      },
      // A wait that was cut short adds its time, but no event.
      updateCensored(own, { columns: [lower], upper = lower, weights }) {
        let { shape, rate } = own;
        for (let row = 0; row < lower.length; row++) {
          const [weight, ended] = [weights?.[row] ?? 1, upper[row] === lower[row]];
          if (!ended && upper[row] < Infinity) return undefined;
          shape += ended ? weight : 0;
          rate += weight * Math.max(0, lower[row]);
        }
        return { shape, rate };
      },
      predictive: ({ shape, rate }) => lomax({ shape, scale: rate }),
    },
  );
}
