import type { DecisionRule } from "@densitas/schemas";
import { figure, type Lines } from "./text.ts";

/** How decisions are made, where it is not simply for the most probable class. */
export function ruleText({ costs, threshold, reject }: DecisionRule): Lines {
  return [
    costs && "Decides for the least expected cost under the cost table.",
    threshold &&
      `Decides ${threshold.positive} where its log likelihood ratio is above ${figure(threshold.logRatio, 4)}.`,
    reject && `Decides nothing where the best posterior is below ${reject}.`,
  ].filter((line) => typeof line === "string");
}
