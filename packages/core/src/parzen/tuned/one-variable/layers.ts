import type { SavedParzenLayers } from "@densitas/schemas";
import { checkProbability } from "../../../families/family.ts";
import { sum } from "../../../numeric/arrays.ts";
import { logAdd } from "../../../numeric/gaps.ts";
import { draws, randomSource, type Seed } from "../../../numeric/random.ts";
import { invertCdf } from "../../../numeric/roots.ts";
import { weightedPicker } from "../../../numeric/totals.ts";
import { lineDistribution, type ParzenDistribution } from "../../density.ts";
import { modesOn } from "../../line/modes.ts";
import { layerOf } from "./layer.ts";

/** The default Parzen estimate of one variable: a blend of layers, each on a scale of its own. */
export function parzenLayers(saved: SavedParzenLayers): ParzenDistribution {
  const layers = saved.layers.map(layerOf);
  const shares = saved.layers.map(({ share }) => share);
  const total = sum(shares);
  const logShares = shares.map((share) => Math.log(share / total));
  const [low, high] = [Math.min(...layers.map((layer) => layer.low)), Math.max(...layers.map((layer) => layer.high))];
  const logDensity = (x: number): number => {
    let log = -Infinity;
    for (let index = 0; index < layers.length; index++) {
      log = logAdd(log, logShares[index] + layers[index].logDensity(x));
    }
    return log;
  };
  const tail = (name: "cdf" | "survival") => (x: number) => {
    let mass = 0;
    for (let index = 0; index < layers.length; index++) mass += shares[index] * layers[index][name](x);
    return mass / total;
  };
  const [cdf, survival] = [tail("cdf"), tail("survival")];
  const quantile = (p: number): number => {
    checkProbability(p);
    // On the leading scale the search is as exact near a bound as far from it.
    const [{ inverse }, { centres, sds }] = [layers[0].warp, saved.layers[0]];
    const warped = { cdf: (y: number) => cdf(inverse(y)), survival: (y: number) => survival(inverse(y)) };
    const y = invertCdf(warped, p, centres[centres.length >> 1], sds[centres.length >> 1]);
    return Math.min(high, Math.max(low, Number.isFinite(y) ? inverse(y) : y));
  };
  const modes = (): number[] => {
    // A mode may lie on a wall, so the grid reaches every wall.
    const walls = layers.flatMap((layer) => [layer.low, layer.high]).filter(Number.isFinite);
    const grid = new Float64Array([...walls, ...layers.flatMap((layer) => layer.grid())]).sort();
    return modesOn(grid, logDensity);
  };
  const draw = (count: number, seed?: Seed): Float64Array => {
    const random = randomSource(seed);
    const [next, samplers] = [weightedPicker(shares, random), layers.map((layer) => layer.sampler(random))];
    return draws(count, () => samplers[next()]());
  };
  const parts = { kind: saved.kind, params: saved.params, draw, toJSON: () => saved };
  return lineDistribution({ logDensity, cdf, survival, quantile, modes }, parts, () => {
    const expect = (f: (x: number) => number): number =>
      sum(layers.map((layer, at) => shares[at] * layer.expect(f))) / total;
    const middle = quantile(0.5);
    const mean = middle + expect((x) => x - middle);
    return { mean, variance: expect((x) => (x - mean) ** 2) };
  });
}
