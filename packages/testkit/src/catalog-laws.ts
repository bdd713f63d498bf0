// The laws of a catalog's models, on rows that are made to suit each.
import { type Family, normal, poisson } from "@densitas/core";
import { RANGES, range } from "@densitas/core/internal";
import { builtInCatalog, type Catalog, type ModelEntry, type Plugin, withPlugin } from "@densitas/engine";
import type { Settings } from "@densitas/schemas";
import { classifierLaws, densityLaws, type Law } from "./laws.ts";
import type { LawOptions } from "./subject.ts";

const SIZE = 150;

/** Draws from an ordinary member of a family: its parameters are 2, 3, … or, where they are shares, 0.4. */
function familyColumn(family: Family, seed: number): Float64Array {
  const params = Object.entries(family.definition.parameters).map(([name, { range }], at) => [
    name,
    RANGES[range].high === 1 ? 0.4 : 2 + at,
  ]);
  return family(Object.fromEntries(params)).draw(SIZE, seed);
}

/** Three clusters, one for each label. They lie about zero unless zero is to be a bound, as it is for a scale. */
function clusterColumn(seed: number, units: LawOptions["units"]): Float64Array {
  return normal({ mean: units === "scale" ? 5 : -2, sd: 1 })
    .draw(SIZE, seed)
    .map((value, row) => value + 2.5 * ((row * seed) % 3));
}

function suited(
  { family }: ModelEntry,
  categorical: boolean,
  width: number,
  given?: LawOptions["units"],
): Pick<LawOptions, "data" | "units"> {
  const data = (column: (seed: number) => Float64Array): LawOptions["data"] => ({
    columns: range(width).map((axis) => column(axis + 1)),
  });
  if (!family)
    return categorical
      ? { data: data((seed) => poisson({ rate: 2 }).draw(SIZE, seed)), units: "none" }
      : { data: data((seed) => clusterColumn(seed, given)) };
  const { support } = family.definition;
  const units = family.discrete || support === "unit" ? "none" : support === "real" ? "affine" : "scale";
  return { data: data((seed) => familyColumn(family, seed)), units };
}

function named(prefix: string, laws: readonly Law[]): Law[] {
  return laws.map(({ name, check }) => ({ name: `${prefix}: ${name}`, check }));
}

/**
 * The laws of one model of a catalog: as a density of one column and of two and as a classifier, as far as it is
 * each, and under both methods where it has them and the settings name none.
 */
export function modelLaws(catalog: Catalog, settings: Settings, options: Partial<LawOptions> = {}): Law[] {
  const entry = catalog.models.find(({ name }) => name === settings.model);
  if (!entry) throw new Error(`the catalog has no model called ${settings.model}`);
  if (entry.options.includes("method") && !settings.method)
    return (["mle", "bayes"] as const).flatMap((method) => modelLaws(catalog, { ...settings, method }, options));
  const title = [...Object.values(settings), ...(options.units ? [`(units: ${options.units})`] : [])].join(" ");
  const [density, classifier] = [entry.density?.(settings), entry.classifier?.(settings)];
  const categorical = Boolean(density?.univariate && density.categorical);
  const on = (width: number): LawOptions => ({
    ...suited(entry, categorical, width, options.units),
    loaders: catalog.loaders,
    ...options,
  });
  // A family is fitted to each column and class alone, so more of them would only repeat the work.
  const [width, classes] = entry.family ? [1, 2] : [2, 3];
  const labels = range(SIZE).map((row) => "abc"[row % classes]);
  return [
    ...(density ? named(`${title}, density`, densityLaws(density, on(1))) : []),
    ...(density && !density.univariate ? named(`${title}, joint density`, densityLaws(density, on(2))) : []),
    ...(classifier ? named(`${title}, classifier`, classifierLaws(classifier, { ...on(width), labels })) : []),
  ];
}

/** The laws of every model that a plugin adds. */
export function pluginLaws(plugin: Plugin, options?: Partial<LawOptions>): Law[] {
  const builtIn = builtInCatalog();
  const catalog = withPlugin(plugin, builtIn);
  return catalog.models
    .slice(builtIn.models.length)
    .flatMap(({ name }) => modelLaws(catalog, { model: name }, options));
}
