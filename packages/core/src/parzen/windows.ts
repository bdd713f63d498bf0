import type { Bandwidth, KernelName } from "@densitas/schemas";
import { allFinite } from "../data/missing.ts";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { checkKernel } from "./kernels.ts";
import { type Metric, metricOf } from "./metric.ts";

/** The parameters of a Parzen estimate. */
export interface ParzenParams {
  readonly bandwidth: Bandwidth;
  readonly kernel: KernelName;
}

/** Where kernels stand, and how heavy each one is. */
export interface Centres {
  readonly columns: readonly Float64Array[];
  readonly weights?: Float64Array;
}

/** A kernel at each centre. */
export interface Windows extends Centres, ParzenParams {
  /** How many axes of the kernel have been integrated out. */
  readonly hidden?: number;
}

/** The weight of all the centres. */
export function weightOf({ columns, weights }: Centres): number {
  return weights ? sum(weights) : columns[0].length;
}

/** Refuses windows that make no density, and gives their metric. */
export function checkedMetric(windows: Windows): Metric {
  const { columns, weights, kernel, bandwidth } = windows;
  const refuse = (need: string): DensitasError => new DensitasError("invalid-parameter", `Parzen windows need ${need}`);
  const size = columns[0].length;
  checkKernel(kernel);
  if (size === 0 || !columns.every((column) => column.length === size && allFinite(column))) {
    throw refuse("columns of finite numbers, all of one length");
  }
  if (weights && !(weights.length === size && weights.every((weight) => weight > 0) && sum(weights) < Infinity)) {
    throw refuse("one weight above 0 for each row, with a finite total");
  }
  return metricOf(bandwidth, columns.length);
}
