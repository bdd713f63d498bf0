import { randomSource } from "@densitas/core";
import { randomNormal } from "d3-random";

export interface Labelled {
  readonly columns: Float64Array[];
  readonly labels: Int32Array;
}

/** Overlapping normal classes, each with its own means, spreads and correlations. */
export function normalClasses(rows: number, width: number, classes: number, seed = 1): Labelled {
  const random = randomSource(seed);
  const noise = randomNormal.source(random)();
  const labels = Int32Array.from({ length: rows }, (_, row) =>
    row < 2 * classes ? row % classes : random() * classes,
  );
  const columns: Float64Array[] = [];
  for (let index = 0; index < width; index++) {
    const shapes = Array.from({ length: classes }, () => ({
      mean: noise() / 2,
      sd: 0.7 + random(),
      link: random() - 0.5,
    }));
    const earlier = columns.at(-1);
    columns.push(
      new Float64Array(rows).map((_, row) => {
        const { mean, sd, link } = shapes[labels[row]];
        return mean + sd * noise() + link * (earlier?.[row] ?? 0);
      }),
    );
  }
  return { columns, labels };
}

/** The columns as an array of rows. */
export function asRows(columns: readonly Float64Array[]): number[][] {
  return Array.from(columns[0], (_, row) => columns.map((column) => column[row]));
}

/** "200k × 16" */
export function sizeName(rows: number, width?: number): string {
  const count = rows >= 1e6 ? `${rows / 1e6}M` : rows % 1e3 === 0 ? `${rows / 1e3}k` : rows.toLocaleString("en-US");
  return width === undefined ? count : `${count} × ${width}`;
}
