// A picture as numbers. The engine computes these and the plot package draws them, so neither knows the other.

/** Which of a job's pictures to make. */
export interface Pictures {
  /** Their names; by default all that apply. */
  readonly only?: readonly string[];
  /** The one or two columns along the axes; by default those that tell most. */
  readonly axes?: readonly string[];
}

type Numbers = readonly number[];

/** One axis of a chart. Values outside its domain are clipped. */
export interface Axis {
  readonly label: string;
  readonly domain: readonly [number, number];
  readonly format?: "log" | "percent" | "whole";
  /** Names for the positions 0, 1, 2, … */
  readonly categories?: readonly string[];
}

/** What all layers have. */
interface Styled {
  /** Its entry in the legend. */
  readonly name?: string;
  /** An index into the palette; without one the layer is grey. */
  readonly color?: number;
}

/** Values at the points of an even grid that spans both axes, row by row from the bottom. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly values: Numbers | Int32Array;
}

/** Something drawn between the axes. NaN leaves a gap. */
export type Layer = Styled &
  (
    | {
        readonly kind: "line";
        readonly x: Numbers;
        readonly y: Numbers;
        readonly style?: "dashed" | "filled" | "steps";
      }
    | { readonly kind: "points"; readonly x: Numbers; readonly y: Numbers }
    | { readonly kind: "bars"; readonly left: Numbers; readonly right: Numbers; readonly y: Numbers }
    | { readonly kind: "rule"; readonly axis: "x" | "y"; readonly at: Numbers }
    | { readonly kind: "contours"; readonly grid: Grid; readonly levels: Numbers }
    | { readonly kind: "region"; readonly grid: Grid }
  );

interface Titled {
  /** Its name for `--picture` and `Pictures.only`. */
  readonly id: string;
  readonly title: string;
  /** How to read it, in a sentence. */
  readonly caption: string;
}

/** Layers between two axes. A region covers where its grid holds 1 rather than 0. */
export interface LayeredChart extends Titled {
  readonly kind: "layers";
  readonly x: Axis;
  readonly y: Axis;
  readonly layers: readonly Layer[];
}

/** A table of counts, shaded by their share of each row. */
export interface MatrixChart extends Titled {
  readonly kind: "matrix";
  readonly rows: { readonly label: string; readonly names: readonly string[] };
  readonly columns: { readonly label: string; readonly names: readonly string[] };
  readonly counts: readonly Numbers[];
}

/** Named amounts on either side of zero. */
export interface BalanceChart extends Titled {
  readonly kind: "balance";
  readonly label: string;
  readonly items: readonly { readonly name: string; readonly value: number }[];
  readonly positive: Styled;
  readonly negative: Styled;
}

/** A picture, as the numbers to draw. */
export type Chart = LayeredChart | MatrixChart | BalanceChart;
