import type { ClassifierEstimator, Estimator, Family, PriorForm, Sample } from "@densitas/core";
import { listed, optionError, quoted } from "@densitas/core/internal";
import { type ModelOption, modelOptions, type Settings } from "@densitas/schemas";
import type { Loader } from "../saving/loader.ts";

/** A model that `--model` can name. */
export interface ModelEntry {
  readonly name: string;
  /** A few words, for help texts and forms. */
  readonly description: string;
  /** The options that it takes; any other is a wrong call. */
  readonly options: readonly ModelOption[];
  /** Its family, where it is one of a single variable. */
  readonly family?: Family;
  /** Absent where it is only a classifier. */
  density?(settings: Settings): Estimator;
  /** Absent where it is only a density. */
  classifier?(settings: Settings): ClassifierEstimator;
  /** The kind and the keys of the prior that it takes under `--method bayes`, with these parameters known. */
  priorForm?(settings: Pick<Settings, "fix">): PriorForm;
  /** The settings under which it takes part in the default ranking of these rows. */
  candidates?(sample: Sample): Settings[];
}

/** Every model by name, and how to load every saved kind. An immutable value: plugins make a larger one. */
export interface Catalog {
  readonly models: readonly ModelEntry[];
  readonly loaders: readonly Loader[];
}

/** An entry that has this use. */
export type EntryFor<Use extends "density" | "classifier"> = ModelEntry & Required<Pick<ModelEntry, Use>>;

/** The entries that have this use. */
export function modelsFor<Use extends "density" | "classifier">(catalog: Catalog, use: Use): EntryFor<Use>[] {
  return catalog.models.filter((entry): entry is EntryFor<Use> => entry[use] !== undefined);
}

/** The entry that the settings name. Refuses options that it does not take. */
export function findModel<Use extends "density" | "classifier">(
  catalog: Catalog,
  settings: Settings,
  use: Use,
): EntryFor<Use> {
  const choices = modelsFor(catalog, use);
  const entry = choices.find(({ name }) => name === settings.model.toLowerCase());
  if (!entry) {
    const names = choices.map(({ name }) => name);
    throw optionError(
      "model",
      `no ${use} is called ${quoted(settings.model)}; the choices are ${listed(names, Infinity)}`,
    );
  }
  const option = (Object.keys(modelOptions) as ModelOption[]).find(
    (name) => settings[name] !== undefined && !entry.options.includes(name),
  );
  if (option) {
    const takers = choices.filter(({ options }) => options.includes(option)).map(({ name }) => name);
    throw optionError(option, `--${option} does not apply to ${entry.name}, but to ${listed(takers, 4)}`);
  }
  return entry;
}
