import { type Distribution, defineDensity } from "../../density/density.ts";
import { drawsOf, scorerOf } from "../../families/bulk.ts";
import { checkProbability, type Formulas } from "../../families/family.ts";
import { SUPPORTS } from "../../families/support.ts";
import { randomSource, type Seed } from "../../numeric/random.ts";

/** The distribution with these formulas, which belongs to no family that can be fitted. */
export function fromFormulas<Params extends object>(
  kind: string,
  params: Params,
  formulas: Formulas,
  discrete = false,
): Distribution<Params> {
  const { cdf, survival, mean, variance } = formulas;
  return defineDensity({
    ...{ kind, dimension: 1, params, discrete, cdf, survival, mean, variance },
    scorer: scorerOf(formulas, discrete),
    quantile(p: number): number {
      checkProbability(p);
      return formulas.quantile(p);
    },
    draw: (count: number, seed?: Seed) =>
      drawsOf(formulas, discrete ? SUPPORTS.count : SUPPORTS.real, count, randomSource(seed)),
  });
}
