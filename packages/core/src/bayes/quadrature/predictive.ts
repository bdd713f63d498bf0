import type { Density } from "../../density/density.ts";
import type { Family, ParameterValues } from "../../families/family.ts";
import { MAX_COMPONENTS, mixtureOf } from "../../mixture/mixture-of.ts";
import { cellKey, everyNth, type Node } from "./lattice.ts";
import type { Space } from "./space.ts";

/** The predictive keeps the coarsest lattice that gives its density to this share, at these quantiles and their mirrors. */
const TOLERANCE = 2e-4;
/** With one parameter, far closer agreement costs only a few nodes. */
const TOLERANCE_OF_ONE = 1e-8;
const PROBES = [1e-5, 1e-3, 0.02, 0.1, 0.3, 0.5];
/** Nodes lighter than the heaviest by this, in logs, are left out of it. */
const DEPTH = 20;

/** Passes the weight of each node on to its neighbours until enough has gathered, so that none is lost. */
function gathered(nodes: readonly Node[]): Node[] {
  const kept: Node[] = [];
  let weight = 0;
  for (const node of nodes.toSorted((a, b) => cellKey(a.cell) - cellKey(b.cell))) {
    weight += Math.exp(node.logWeight);
    if (weight * MAX_COMPONENTS < 1) continue;
    kept.push({ ...node, logWeight: Math.log(weight) });
    weight = 0;
  }
  return kept;
}

/** Sets of nodes that may stand for all, the smallest first. */
function* selections(nodes: readonly Node[]): Generator<readonly Node[]> {
  const heaviest = nodes.reduce((most, { logWeight }) => Math.max(most, logWeight), -Infinity);
  const heavy = nodes.filter(({ logWeight }) => logWeight > heaviest - DEPTH).sort((a, b) => b.logWeight - a.logWeight);
  for (const stride of [16, 12, 8, 6, 5, 4, 3, 2, 1]) {
    const kept = everyNth(heavy, stride).slice(0, MAX_COMPONENTS);
    // With no nodes off the centre, the tails would be those of one member.
    if (kept.length >= 5 ** nodes[0].cell.length) yield kept;
  }
  yield gathered(nodes);
}

/** A mixture of members of the family, at as few of the nodes as give the density of all of them. */
export function predictiveOn(family: Family, nodes: readonly Node[], { paramsAt, frame, suspects }: Space): Density {
  const formulasAt = (params: ParameterValues) => family.definition.formulas(params);
  const { quantile } = formulasAt(paramsAt(frame.centre));
  const probes = PROBES.flatMap((p) => [quantile(p), quantile(1 - p)]);
  // A further peak shows at the median of its member.
  probes.push(...suspects.filter((_, at) => at % 4 === 0).map((point) => formulasAt(paramsAt(point)).quantile(0.5)));
  const densities = (kept: readonly Node[]): number[] => {
    const totals = probes.map(() => 0);
    let mass = 0;
    for (const { point, logWeight } of kept) {
      const { logDensity } = formulasAt(paramsAt(point));
      for (let at = 0; at < probes.length; at++) totals[at] += Math.exp(logWeight + logDensity(probes[at]));
      mass += Math.exp(logWeight);
    }
    return totals.map((total) => total / mass);
  };
  const wanted = densities(nodes);
  let best = { kept: nodes, error: Infinity };
  for (const kept of selections(nodes)) {
    const error = Math.max(...densities(kept).map((density, at) => Math.abs(density / wanted[at] - 1) || 0));
    if (error <= best.error) best = { kept, error };
    if (error < (frame.axes.length > 1 ? TOLERANCE : TOLERANCE_OF_ONE)) break;
  }
  return mixtureOf(
    best.kept.map(({ point }) => family(paramsAt(point))),
    best.kept.map(({ logWeight }) => Math.exp(logWeight)),
  );
}
