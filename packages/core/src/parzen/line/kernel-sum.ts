/** Which side of a point: 1 for the mass below it, −1 for the mass above. */
export type Side = 1 | -1;

/** A weighted sum of kernels on the line, whose weights sum to one. */
export interface KernelSum {
  logDensity(x: number): number;
  /** The mass on one side of a finite x. */
  tail(x: number, side: Side): number;
}
