// These two packages ship no types.
declare module "ml-naivebayes" {
  export class GaussianNB {
    train(rows: number[][], labels: number[]): void;
    predict(rows: number[][]): number[];
  }
}
declare module "fast-kde" {
  export function density1d(
    values: ArrayLike<number>,
    options: { bandwidth: number; extent: [number, number]; bins: number },
  ): Iterable<{ x: number; y: number }>;
}
