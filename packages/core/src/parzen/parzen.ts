import type { Bandwidth, KernelName } from "@densitas/schemas";
import { type ClassFit, type ClassSample, classDensities } from "../classify/class-model.ts";
import type { Cells } from "../data/convert.ts";
import { type Sample, variablesOf } from "../data/sample.ts";
import { tallyOf } from "../data/tally.ts";
import { droppedColumnNotes, type FitOptions, HOLDS_ROWS } from "../data/training.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { DensitasError, optionError } from "../errors.ts";
import { checkNames, copied } from "../options.ts";
import { listed, quoted } from "../wording.ts";
import type { ParzenDensity, ParzenDistribution } from "./density.ts";
import { withDonors } from "./donors.ts";
import { checkKernel } from "./kernels.ts";
import { isMatrix } from "./metric.ts";
import { classesByRule, type Densities, sampleByRule, windowsAt } from "./plain.ts";
import { type BandwidthRule, RULES } from "./rules/rules.ts";
import { fitJoint } from "./tuned/joint/fit.ts";
import { fitOneVariable } from "./tuned/one-variable/fit.ts";

/** How to smooth. */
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
  const refuse = (message: string): DensitasError => optionError("bandwidth", message);
  if (typeof bandwidth === "string") {
    if (!RULES.includes(bandwidth)) throw refuse(`there is no rule ${quoted(bandwidth)}; there are ${listed(RULES)}`);
    return;
  }
  const spreads = isMatrix(bandwidth) ? bandwidth.map((row, axis) => row[axis]) : [bandwidth].flat();
  const wrong = spreads.findIndex((spread) => !(typeof spread === "number" && spread > 0 && spread < Infinity));
  if (wrong >= 0) throw refuse(`a bandwidth must be a finite number above 0, not ${spreads[wrong]}`);
}

/** A row with gaps becomes this many in a classifier. */
const DONORS = 5;

function fitSample(sample: Sample, bandwidth: ParzenOptions["bandwidth"], kernel: KernelName): Fit<ParzenDensity> {
  if (bandwidth !== undefined && typeof bandwidth !== "string") {
    return { model: windowsAt(sample, bandwidth, kernel), notes: [HOLDS_ROWS] };
  }
  const { columns, variables } = sample;
  const constant = variablesOf(columns.length, variables).filter((_, axis) =>
    columns[axis].every((value) => value === columns[axis][0]),
  );
  if (constant.length === columns.length) {
    throw new DensitasError(
      "constant-data",
      "every row is the same, so no bandwidth follows from them; give one as a number",
    );
  }
  if (!bandwidth && columns.length === 1) {
    const { model, notes } = fitOneVariable(tallyOf(sample));
    return { model, notes: [...notes, HOLDS_ROWS] };
  }
  const { densities, notes } = bandwidth ? sampleByRule(sample, bandwidth, kernel) : fitJoint([sample]);
  return { model: densities[0], notes: [...droppedColumnNotes(constant, "constant"), ...notes, HOLDS_ROWS] };
}

function fitClasses(
  classes: readonly ClassSample[],
  bandwidth: ParzenOptions["bandwidth"],
  kernel: KernelName,
): ClassFit {
  const given = classes.map(({ sample }) => sample);
  const samples = withDonors(given, DONORS);
  const fit = (): Densities => {
    if (bandwidth === undefined) return fitJoint(samples, withDonors(given, 1));
    if (typeof bandwidth === "string") {
      const filled = classes.map(({ label }, index) => ({ label, sample: samples[index] }));
      return classesByRule(filled, bandwidth, kernel);
    }
    return { densities: samples.map((own) => windowsAt(own, bandwidth, kernel)), notes: [] };
  };
  const { densities, notes } = fit();
  if (samples[0] !== given[0]) {
    const message = "Along a missing cell, a row's window is spread over the values of the nearest rows of its class.";
    notes.push({ code: "missing-cells", message });
  }
  return { model: classDensities(densities), notes: [...notes, HOLDS_ROWS] };
}

/**
 * The Parzen-window, or kernel, estimate of a density. A bandwidth gives the plain estimate; without one it
 * transforms and adapts as the data calls for. The model contains its training rows.
 */
export function parzen(options: ParzenOptions = {}): ParzenEstimator {
  checkNames("parzen", options, ["bandwidth", "kernel"]);
  const { kernel = "gaussian" } = options;
  // The default estimate is made of Gaussian kernels, so any other gets the best rule that there is for it.
  const bandwidth = copied(options.bandwidth) ?? (kernel === "gaussian" ? undefined : "sheather-jones");
  checkKernel(kernel);
  if (bandwidth !== undefined) checkBandwidth(bandwidth);
  return defineEstimator({
    name: "parzen",
    fitSample: (sample) => fitSample(sample, bandwidth, kernel),
    classes: { fitClasses: (classes) => fitClasses(classes, bandwidth, kernel) },
  }) as ParzenEstimator;
}
