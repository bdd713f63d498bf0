import { DensitasError, type ErrorCode } from "../errors.ts";
import type { Vector } from "../numeric/matrix.ts";
import { counted } from "../wording.ts";

/** The most bins along one column. */
export const MAX_BINS = 100_000;
/** The bin of a value that is missing, or lies outside the edges. */
export const NO_BIN = -1;

/** The bins along one column. Each holds its left edge, and the last both. With a single edge, the column is ignored. */
export class Axis {
  readonly edges: Float64Array;
  readonly count: number;
  readonly low: number;
  readonly high: number;
  readonly ignored: boolean;

  constructor(edges: Vector) {
    this.edges = Float64Array.from(edges);
    this.ignored = edges.length === 1;
    this.count = Math.max(1, edges.length - 1);
    this.low = edges[0];
    this.high = edges[edges.length - 1];
  }

  /** The value, moved into the outermost bin if it lies beyond. */
  clamp(x: number): number {
    return Math.min(this.high, Math.max(x, this.low));
  }

  logWidth(bin: number): number {
    return this.ignored ? 0 : Math.log(this.edges[bin + 1] - this.edges[bin]);
  }

  /** The value at this share of the way through a bin. */
  within(bin: number, share: number): number {
    const { edges } = this;
    return this.ignored ? this.low : Math.min(edges[bin + 1], edges[bin] + share * (edges[bin + 1] - edges[bin]));
  }
}

/** Refuses edges that are too few or too many, or do not rise. */
export function checkEdges(edges: Vector, least: number, code: ErrorCode, option?: string): void {
  const { length } = edges;
  const rising = edges.every((edge, at) => Number.isFinite(edge) && (at === 0 || edge > edges[at - 1]));
  if (length >= least && length <= MAX_BINS + 1 && rising && edges[length - 1] - edges[0] < Infinity) return;
  const rule =
    option === "range"
      ? "be two finite numbers, the lower first"
      : `be finite, rise, and make from 1 to ${counted(MAX_BINS, "bin")}`;
  throw new DensitasError(code, `the ${option === "range" ? "range" : "edges"} of a histogram must ${rule}`, {
    option,
  });
}

/** The shortest decimal that reads back as x: digits × 10^exponent. */
function decimalOf(x: number): { digits: bigint; exponent: number } {
  const [mantissa, power] = x.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/**
 * Edge i is the double nearest to low + i (high − low) / count, worked out in decimals, so that 0.3 as read
 * from a file lies on the edge 3/10. Edges that fall on the same double are joined.
 */
export function evenEdges(low: number, high: number, count: number): number[] {
  const ends = [decimalOf(low), decimalOf(high)];
  // Spare digits, so that the division is exact well past what a double holds.
  const exponent = Math.min(ends[0].exponent, ends[1].exponent) - 30;
  const [from, to] = ends.map((end) => end.digits * 10n ** BigInt(end.exponent - exponent));
  const edges = [low];
  for (let index = 1; index <= count; index++) {
    const edge = Number(`${from + ((to - from) * BigInt(index)) / BigInt(count)}e${exponent}`);
    if (edge > edges[edges.length - 1]) edges.push(edge);
  }
  return edges;
}
