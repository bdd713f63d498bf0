import type { Density } from "../density/density.ts";
import type { Product } from "../density/product.ts";
import { DensitasError } from "../errors.ts";
import { checkedWhitening, type MultivariateNormal } from "../gaussian/multivariate-normal.ts";
import { dot } from "../numeric/arrays.ts";
import { blend, multiply, squareMatrix } from "../numeric/matrix.ts";
import { maximizeBetween } from "../numeric/optimize-line.ts";
import { type Classes, densitiesOf } from "./known.ts";

/** An upper bound on the Bayes error of two classes: P₁^β P₂^(1−β) exp(−distance). */
export interface ErrorBound {
  readonly bound: number;
  readonly beta: number;
  /** −log ∫ p₁^β p₂^(1−β) dx */
  readonly distance: number;
}

type Normal = Pick<MultivariateNormal, "params" | "ignored">;
type Factor = { mean: number; sd: number } | null;

function asNormal(density: Density): Normal {
  if (density.kind === "multivariate-normal") return density as MultivariateNormal;
  const factors = density.kind === "product" ? (density as Product).factors : [density];
  const odd = factors.find((factor) => factor && factor.kind !== "normal");
  if (odd) throw new DensitasError("unsupported", `the bound is for normal classes, not ${odd.kind}`);
  const columns = factors.map((factor) => (factor?.params ?? null) as Factor);
  const covariance = squareMatrix(columns.length, (i, j) => (i === j ? (columns[i]?.sd ?? 0) ** 2 : 0));
  return {
    params: { mean: columns.map((column) => column?.mean ?? 0), covariance },
    ignored: columns.flatMap((column, index) => (column ? [] : index)),
  };
}

/** With Σ = (1−β) Σ₁ + β Σ₂, the distance is β(1−β) δᵀΣ⁻¹δ / 2 + log(|Σ| / (|Σ₁|^(1−β) |Σ₂|^β)) / 2. */
function boundByBeta(classes: Classes): (beta: number) => ErrorBound & { readonly log: number } {
  const normals = densitiesOf(classes).map(asNormal);
  if (normals.length !== 2)
    throw new DensitasError("unsupported", `the bound is for two classes, not ${normals.length}`);
  const [{ params: first, ignored }, { params: second }] = normals;
  const gap = first.mean.map((mean, index) => second.mean[index] - mean);
  const ends = [first, second].map((params) => checkedWhitening(params, ignored).logDeterminant);
  return (beta) => {
    const covariance = blend(first.covariance, second.covariance, beta);
    const { matrix, logDeterminant } = checkedWhitening({ mean: gap, covariance }, ignored);
    const whitened = multiply(matrix, gap);
    const distance =
      (beta * (1 - beta) * dot(whitened, whitened) + logDeterminant - (1 - beta) * ends[0] - beta * ends[1]) / 2;
    const log = Math.log(classes.priors[0] ** beta * classes.priors[1] ** (1 - beta)) - distance;
    return { bound: Math.exp(log), beta, distance, log };
  };
}

/** The Bhattacharyya bound on the Bayes error of two normal classes, at β = 1/2. */
export function bhattacharyyaBound(classes: Classes): ErrorBound {
  const { bound, beta, distance } = boundByBeta(classes)(0.5);
  return { bound, beta, distance };
}

/** The Chernoff bound on the Bayes error of two normal classes, at the β that makes it least. */
export function chernoffBound(classes: Classes): ErrorBound {
  const at = boundByBeta(classes);
  const peak = maximizeBetween((beta) => -at(beta).log, 0, 1).x;
  const { bound, beta, distance } = [0.5, 0, 1, peak]
    .map(at)
    .reduce((best, next) => (next.log < best.log ? next : best));
  return { bound, beta, distance };
}
