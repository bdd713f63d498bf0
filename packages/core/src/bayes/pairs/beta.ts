import { bernoulli } from "../../families/bernoulli.ts";
import { beta } from "../../families/beta.ts";
import { geometric } from "../../families/geometric.ts";
import { outcomesOf, overOutcomes } from "../../families/outcomes.ts";
import type { Pair } from "../conjugate.ts";
import { betaGeometric } from "../predictives/beta-geometric.ts";
import { type OneParameter, oneParameter } from "./one-parameter.ts";
import { totalsOf } from "./totals.ts";

type Own = { alpha: number; beta: number };

/** p ~ beta(alpha, beta), as after that many successes and failures. The weak prior has half of each. */
function betaPrior(): Omit<OneParameter<Own>, "update" | "predictive"> {
  return {
    kind: "beta",
    keys: [
      { name: "alpha", range: "positive", description: "successes seen before" },
      { name: "beta", range: "positive", description: "failures seen before" },
    ],
    distribution: beta,
    mode: ({ alpha, beta }) => (alpha > 1 && beta > 1 ? (alpha - 1) / (alpha + beta - 2) : Number(alpha > beta)),
    worth: (own) => own.alpha + own.beta,
    weakPrior: () => ({ alpha: 0.5, beta: 0.5 }),
  };
}

/** Each row is a success or a failure. */
export function betaBernoulli(): Pair<Own> {
  return oneParameter(
    bernoulli,
    "p",
    {},
    {
      ...betaPrior(),
      update(own, summary, variables) {
        const { successes, failures } = outcomesOf(summary, variables);
        return { alpha: own.alpha + successes, beta: own.beta + failures };
      },
      predictive: (own, variables) => overOutcomes(bernoulli({ p: own.alpha / (own.alpha + own.beta) }), variables),
    },
  );
}

/** Each row is some failures and one success. */
export function betaOfGeometric(): Pair<Own> {
  return oneParameter(
    geometric,
    "p",
    {},
    {
      ...betaPrior(),
      update(own, summary) {
        const { weight, total } = totalsOf(summary);
        return { alpha: own.alpha + weight, beta: own.beta + total };
      },
      predictive: betaGeometric,
    },
  );
}
