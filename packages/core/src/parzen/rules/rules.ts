import type { Note, Settings } from "@densitas/schemas";
import type { Sample } from "../../data/sample.ts";
import { sortedTally, type Tally } from "../../data/tally.ts";
import { crossValidated } from "./cross-validation.ts";
import { sheatherJones } from "./sheather-jones.ts";
import { medianGap, robustSpread } from "./spread.ts";

/** The name of a rule that finds a bandwidth. */
export type BandwidthRule = Extract<Settings["bandwidth"], string>;

/** Every rule. */
export const RULES: readonly BandwidthRule[] = ["silverman", "scott", "sheather-jones", "cross-validation"];

/** The bandwidth that a rule of thumb gives to a spread of 1: R's constants in one dimension, scipy's in more. */
export function ruleOfThumb(rule: BandwidthRule, n: number, dimension: number): number {
  const rate = Math.max(n, 1) ** (-1 / (dimension + 4));
  if (dimension === 1) return (rule === "silverman" ? 0.9 : 1.06) * rate;
  return rule === "silverman" ? (4 / (dimension + 2)) ** (1 / (dimension + 4)) * rate : rate;
}

function pluggedIn(own: Tally, spread: number, dimension: number, notes: Note[]): number {
  // The rule is stated for IQR / 1.349; in more dimensions the bandwidth shrinks more slowly with N.
  const found = sheatherJones(own, robustSpread(own, 1.349)) * own.total ** (1 / 5 - 1 / (dimension + 4));
  const least = own.weights.some((weight) => weight > 1) ? Math.min(spread, medianGap(own.values) / 2) : 0;
  if (found >= least) return found;
  const message =
    "Ties drive the Sheather-Jones bandwidth toward zero, so it was raised to half the gap between values.";
  if (notes.length === 0) notes.push({ code: "tied-values", message });
  return least;
}

/** The bandwidth of each column by a rule; 0 for a constant column. */
export function bandwidthByRule(
  sample: Sample,
  rule: BandwidthRule,
  tallies: readonly Tally[] = sample.columns.map((column) => sortedTally(column, sample.weights)),
): { bandwidth: number[]; notes: Note[] } {
  const spreads = tallies.map((own) => robustSpread(own));
  const dimension = spreads.filter((spread) => spread > 0).length;
  const guess = spreads.map((spread) => spread * ruleOfThumb(rule, tallies[0].total, dimension));
  const notes: Note[] = [];
  if (dimension === 0 || rule === "silverman" || rule === "scott") return { bandwidth: guess, notes };
  if (rule === "cross-validation") return crossValidated(sample, guess);
  return {
    bandwidth: spreads.map((spread, axis) => spread && pluggedIn(tallies[axis], spread, dimension, notes)),
    notes,
  };
}
