import type { Density } from "../../density/density.ts";
import type { Family, ParameterValues } from "../../families/family.ts";
import { MAX_COMPONENTS, mixtureOf } from "../../mixture/mixture-of.ts";
import { sum } from "../../numeric/arrays.ts";
import { everyNth, type Node } from "./lattice.ts";
import type { Space } from "./space.ts";

/** The predictive keeps the coarsest lattice that gives its density to this share, at these quantiles and their mirrors. */
const TOLERANCE = 2e-4;
/** With one parameter, far closer agreement costs only a few nodes. */
const TOLERANCE_OF_ONE = 1e-8;
const PROBES = [1e-5, 1e-3, 0.02, 0.1, 0.3, 0.5];
/** Nodes lighter than the heaviest by this, in logs, are left out of it. */
const DEPTH = 20;

/** A mixture of members of the family, at as few of the nodes as give the density of all of them. */
export function predictiveOn(family: Family, nodes: readonly Node[], { paramsAt, frame }: Space): Density {
  const formulasAt = (params: ParameterValues) => family.definition.formulas(params);
  const { quantile } = formulasAt(paramsAt(frame.centre));
  const probes = PROBES.flatMap((p) => [quantile(p), quantile(1 - p)]);
  const terms = new Map(
    nodes.map((node) => {
      const { logDensity } = formulasAt(paramsAt(node.point));
      return [node, probes.map((x) => Math.exp(node.logWeight + logDensity(x)))];
    }),
  );
  const densities = (kept: readonly Node[]): number[] => {
    const total = sum(kept.map(({ logWeight }) => Math.exp(logWeight)));
    return probes.map((_, at) => sum(kept.map((node) => terms.get(node)?.[at] ?? 0)) / total);
  };
  const wanted = densities(nodes);
  const heaviest = nodes.toSorted((a, b) => b.logWeight - a.logWeight);
  const heavy = heaviest.filter(({ logWeight }) => logWeight > heaviest[0].logWeight - DEPTH);
  let best = { kept: heaviest.slice(0, 1), error: Infinity };
  for (const stride of [16, 12, 8, 6, 5, 4, 3, 2, 1]) {
    const kept = everyNth(heavy, stride).slice(0, MAX_COMPONENTS);
    // With no nodes off the centre, the tails would be those of one member.
    if (kept.length < 5 ** frame.axes.length && stride > 1) continue;
    const error = Math.max(...densities(kept).map((density, at) => Math.abs(density / wanted[at] - 1) || 0));
    if (error < best.error) best = { kept, error };
    if (error < (frame.axes.length > 1 ? TOLERANCE : TOLERANCE_OF_ONE)) break;
  }
  return mixtureOf(
    best.kept.map(({ point }) => family(paramsAt(point))),
    best.kept.map(({ logWeight }) => Math.exp(logWeight)),
  );
}
