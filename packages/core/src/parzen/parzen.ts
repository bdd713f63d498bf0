import type { Bandwidth, KernelName } from "@densitas/schemas";
import type { Cells } from "../data/convert.ts";
import { type Sample, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, type FitOptions } from "../data/training.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import { listed, quoted } from "../wording.ts";
import { type ParzenDensity, type ParzenDistribution, parzenDensity } from "./density.ts";
import { checkKernel } from "./kernels.ts";
import { isMatrix } from "./metric.ts";
import { type BandwidthRule, bandwidthByRule, RULES } from "./rules/rules.ts";

/** How to smooth. With neither option, the estimate transforms and adapts as the data calls for. */
export interface ParzenOptions {
  /** The kernel's standard deviation on every axis or on each, its covariance matrix, or the name of a rule. */
  readonly bandwidth?: Bandwidth | BandwidthRule;
  readonly kernel?: KernelName;
}

/** The values of one variable give a distribution, with cdf, quantiles and modes. */
export type ParzenEstimator = { fit(values: Cells, options?: FitOptions): Fit<ParzenDistribution> } & Estimator<
  Fit<ParzenDensity>
>;

function checkBandwidth(bandwidth: Bandwidth | BandwidthRule): void {
  const refuse = (message: string): DensitasError =>
    new DensitasError("invalid-option", message, { option: "bandwidth" });
  if (typeof bandwidth === "string") {
    if (!RULES.includes(bandwidth)) throw refuse(`there is no rule ${quoted(bandwidth)}; there are ${listed(RULES)}`);
    return;
  }
  const spreads = isMatrix(bandwidth) ? bandwidth.map((row, axis) => row[axis]) : [bandwidth].flat();
  const wrong = spreads.findIndex((spread) => !(typeof spread === "number" && spread > 0 && spread < Infinity));
  if (wrong >= 0) throw refuse(`a bandwidth must be a finite number above 0, not ${spreads[wrong]}`);
}

function fitPlain(sample: Sample, given: Bandwidth | BandwidthRule, kernel: KernelName): Fit<ParzenDensity> {
  // The caller's arrays may change later.
  const rows = { columns: sample.columns.map((column) => column.slice()), weights: sample.weights?.slice(), kernel };
  if (typeof given !== "string") return { model: parzenDensity({ ...rows, bandwidth: given }), notes: [] };
  const { bandwidth, notes } = bandwidthByRule(sample, given);
  const constant = variablesOf(bandwidth.length, sample.variables).filter((_, axis) => bandwidth[axis] === 0);
  if (constant.length === bandwidth.length) {
    throw new DensitasError("constant-data", "every row is the same, so the bandwidth must be given as a number");
  }
  return {
    model: parzenDensity({ ...rows, bandwidth: bandwidth.length === 1 ? bandwidth[0] : bandwidth }),
    notes: [...droppedColumnNotes(constant, "constant"), ...notes],
  };
}

/** The Parzen-window, or kernel, estimate of a density. The model contains its training rows. */
export function parzen({ bandwidth = "sheather-jones", kernel = "gaussian" }: ParzenOptions = {}): ParzenEstimator {
  checkKernel(kernel);
  checkBandwidth(bandwidth);
  return defineEstimator({
    name: "parzen",
    fitSample: (sample) => fitPlain(sample, bandwidth, kernel),
  }) as ParzenEstimator;
}
