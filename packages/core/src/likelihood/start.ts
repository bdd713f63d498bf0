// Where a search begins.
import { filterRows, type Sample, selectRows } from "../data/sample.ts";
import type { FamilyDefinition, ParameterValues } from "../families/definition.ts";
import { inOtherUnits, RANGES } from "../families/parameters.ts";
import type { Support } from "../families/support.ts";
import { median } from "../numeric/median.ts";

/** At most `count` rows, spread over the sample in steps of the golden ratio, which fall in with no period. */
export function scatteredRows(sample: Sample, count: number): Sample {
  if (sample.size <= count) return sample;
  const rows = new Uint32Array(count);
  for (let index = 0; index < count; index++) rows[index] = ((index * 0.6180339887498949) % 1) * sample.size;
  return selectRows(sample, rows);
}

/** About the median of uncensored rows, and the median distance from it. The spread is never 0. */
export function roughShape(sample: Sample): { centre: number; spread: number } {
  const {
    columns: [values],
    weights,
  } = scatteredRows(sample, Math.max(255, Math.floor(4 * Math.sqrt(sample.size))));
  const centre = median(values, weights);
  const distances = values.map((value) => Math.abs(value - centre));
  const farthest = (): number => sample.columns[0].reduce((most, value) => Math.max(most, Math.abs(value - centre)), 0);
  return { centre, spread: median(distances, weights) || farthest() || Math.abs(centre) || 1 };
}

/** An uncensored likeness of the rows: the middle of each interval, or its one end inside the support. */
export function imputed(sample: Sample, { low, high }: Support): Sample {
  const {
    columns: [lower],
    upper,
  } = sample;
  if (!upper) return sample;
  const values = lower.map((end, row) => {
    const [from, to] = [Math.max(end, low), Math.min(upper[row], high)];
    return from === -Infinity ? to : to === Infinity ? from : from / 2 + to / 2;
  });
  return { ...sample, columns: [values], upper: undefined };
}

const CELLS = 2048;

/**
 * A few thousand weighted rows whose fit is within about 1e-6 of the sample's, so that one step on all the rows ends
 * the search. Rows that lie close together and are open on the same side are joined at their mean. `likeness`
 * is the imputed sample. Undefined where a row is a closed interval.
 */
export function coarsened(sample: Sample, likeness: Sample, { low }: Support): Sample | undefined {
  const {
    columns: [lower],
    upper = lower,
    weights,
  } = sample;
  const { centre, spread } = roughShape(likeness);
  const [totals, sums] = [new Float64Array(3 * CELLS), new Float64Array(3 * CELLS)];
  for (let row = 0; row < sample.size; row++) {
    const kind = lower[row] === upper[row] ? 0 : upper[row] === Infinity ? 1 : lower[row] <= low ? 2 : undefined;
    if (kind === undefined) return undefined;
    const x = kind === 2 ? upper[row] : lower[row];
    const distance = (low === 0 ? centre * Math.log(x / centre) : x - centre) / (3 * spread);
    const cell = kind * CELLS + Math.floor(((distance / (1 + Math.abs(distance)) + 1) * (CELLS - 1)) / 2 || 0);
    const weight = weights ? weights[row] : 1;
    totals[cell] += weight;
    sums[cell] += weight * x;
  }
  const means = sums.map((total, cell) => total / totals[cell]);
  const cells = {
    columns: [means.map((mean, cell) => (cell < 2 * CELLS ? mean : -Infinity))],
    upper: sample.upper && means.map((mean, cell) => (cell < CELLS || cell >= 2 * CELLS ? mean : Infinity)),
    weights: totals,
    size: totals.length,
  };
  return filterRows(cells, (cell) => totals[cell] > 0);
}

/** The family's own guess where it makes one, and else a standard member moved onto the rows. */
export function firstGuess<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  sample: Sample,
  fix: Partial<Params>,
): Params {
  const own: Partial<ParameterValues> = { ...definition.start?.(sample, fix), ...fix };
  let rough: { centre: number; spread: number } | undefined;
  const entries = Object.entries(definition.parameters).map(([name, parameter]) => {
    const [value, range] = [own[name], RANGES[parameter.range]];
    if (value !== undefined && range.holds(value)) return [name, value];
    rough ??= roughShape(sample);
    const unit = definition.support === "real" ? rough.spread : Math.max(rough.centre, rough.spread);
    return [name, inOtherUnits(parameter, range.fromReal(0), unit, rough.centre)];
  });
  return Object.fromEntries(entries);
}
