import type { Bandwidth, KernelName, Note } from "@densitas/schemas";
import { type ClassSample, notesOfClass } from "../classify/class-model.ts";
import { type Sample, totalWeight } from "../data/sample.ts";
import { sortedTally } from "../data/tally.ts";
import { covarianceOf, mergeMoments, summarizeMoments } from "../summaries/moments.ts";
import { listed, quoted } from "../wording.ts";
import { type ParzenDensity, parzenDensity } from "./density.ts";
import { type BandwidthRule, bandwidthByRule, ruleOfThumb } from "./rules/rules.ts";
import { pooledVariances } from "./tuned/joint/forms.ts";

/** The density of each class, or of one sample. */
export interface Densities {
  readonly densities: ParzenDensity[];
  readonly notes: Note[];
}

/** A kernel at each row. The rows are copied, since the caller's arrays may change later. */
export function windowsAt({ columns, weights }: Sample, bandwidth: Bandwidth, kernel: KernelName): ParzenDensity {
  const copies = columns.map((column) => column.slice());
  // The sums of one variable work on sorted values, and can then share this copy.
  if (copies.length === 1 && !weights) copies[0].sort();
  return parzenDensity({ columns: copies, weights: weights?.slice(), bandwidth, kernel });
}

/** The plain estimate of one sample, with a bandwidth by a rule. */
export function sampleByRule(sample: Sample, rule: BandwidthRule, kernel: KernelName): Densities {
  const { columns, weights, size } = sample;
  const tallies = columns.map((column) => sortedTally(column, weights));
  const { bandwidth: each, notes } = bandwidthByRule(sample, rule, tallies);
  const bandwidth = each.length === 1 ? each[0] : each;
  // Without weights or ties, the tally of one variable is the sorted copy that its windows need.
  const [{ values }] = tallies;
  const isCopy = columns.length === 1 && !weights && values.length === size;
  const density = isCopy
    ? parzenDensity({ columns: [values], bandwidth, kernel })
    : windowsAt(sample, bandwidth, kernel);
  return { densities: [density], notes };
}

/** Applies a rule to each class. Where a class has no spread in a column, that within all classes stands in. */
export function classesByRule(classes: readonly ClassSample[], rule: BandwidthRule, kernel: KernelName): Densities {
  const moments = classes.map(({ sample }) => summarizeMoments(sample));
  const overall = covarianceOf(moments.reduce(mergeMoments)).map((row, axis) => row[axis]);
  const spreads = pooledVariances(moments, overall).map(Math.sqrt);
  const notes: Note[] = [];
  const helped: string[] = [];
  const densities = classes.map(({ label, sample }) => {
    const own = bandwidthByRule(sample, rule);
    notes.push(...notesOfClass(label, own.notes));
    if (own.bandwidth.includes(0)) helped.push(quoted(label));
    const factor = ruleOfThumb(rule, totalWeight(sample), spreads.length);
    return windowsAt(
      sample,
      own.bandwidth.map((value, axis) => value || factor * spreads[axis]),
      kernel,
    );
  });
  if (helped.length === 0) return { densities, notes };
  const where = `${helped.length > 1 ? "classes" : "class"} ${listed(helped)}`;
  const message = `Some columns never vary in ${where}, so there the bandwidth comes from the spread within all classes.`;
  return { densities, notes: [...notes, { code: "pooled-bandwidth", message }] };
}
