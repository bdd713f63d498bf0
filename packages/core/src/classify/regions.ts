// The region of ordinary rows of each class: an ellipsoid from its moments, widened for what they leave unsure.
import type { Moments, Regions } from "@densitas/schemas";
import { pooledShare, withinCovariance } from "../gaussian/shrink.ts";
import { range, sum } from "../numeric/arrays.ts";
import { blend, type Matrix } from "../numeric/matrix.ts";
import { covarianceOf, meanOf, mergeMoments } from "../summaries/moments.ts";
import type { Profile } from "./class-model.ts";

/** The share of each variance that no other column may explain, so that no ellipsoid is flat. */
const OWN_SHARE = 0.002;

type Region = Regions["classes"][number];

function regionOf(moments: Moments, pooled: Matrix, overall: Moments, classCount: number): Required<Region> {
  const { weight, min, max } = moments;
  const centre = meanOf(moments);
  const covariance = blend(covarianceOf(moments), pooled, pooledShare(centre.length, weight));
  // The farthest of n normal values lies about √(2 log n) out. Heavier tails get room for theirs.
  const reach = Math.sqrt(2 * Math.log(Math.max(2, weight))) + 0.5;
  const sds = centre.map((mean, i) => {
    const variance = covariance[i][i] || overall.scatter[i][i] / overall.weight / Math.max(1, overall.weight);
    return Math.max(Math.sqrt(variance * (1 + OWN_SHARE)), Math.max(max[i] - mean, mean - min[i]) / reach);
  });
  const correlations = sds.map((sd, i) =>
    range(i).map((j) => Math.round((1e6 * covariance[i][j]) / sd / sds[j]) / 1e6),
  );
  // A spread from few rows may be much too small by chance.
  const doubt = 1 + 2 / Math.max(1, weight) + 4 / Math.max(1, overall.weight - classCount);
  return { centre, sds: sds.map((sd) => sd * doubt), correlations };
}

/** The regions of the classes, over the columns that vary; undefined where there is none. */
export function regionsOf(profile: Profile): Regions | undefined {
  const groups = profile.map(({ columns, moments }) => {
    const [pooled, overall] = [withinCovariance(moments), moments.reduce(mergeMoments)];
    const classes = moments.map((own) => regionOf(own, pooled, overall, moments.length));
    const sound = (at: number): boolean =>
      overall.min[at] < overall.max[at] && classes.every(({ sds }) => sds[at] > 1e-150 && sds[at] < 1e150);
    return { columns, classes, kept: range(columns.length).filter(sound) };
  });
  if (sum(groups.map(({ kept }) => kept.length)) === 0) return undefined;
  const joined = <Item>(cell: (group: (typeof groups)[number], at: number) => Item): Item[] =>
    groups.flatMap((group) => group.kept.map((at) => cell(group, at)));
  const [{ kept }] = groups;
  return {
    columns: joined(({ columns }, at) => columns[at]),
    classes: groups[0].classes.map(({ correlations }, index) => ({
      centre: joined(({ classes }, at) => classes[index].centre[at]),
      sds: joined(({ classes }, at) => classes[index].sds[at]),
      ...(groups.length === 1 && {
        correlations: kept.map((i, count) => kept.slice(0, count).map((j) => correlations[i][j])),
      }),
    })),
  };
}
