import { type Catalog, modelsFor } from "@densitas/engine";
import { isFault, type ModelOption, modelOptions, type Settings } from "@densitas/schemas";
import * as z from "zod/mini";

/** One number among the `named` values of an option. */
export interface FieldKey {
  readonly name: string;
  readonly description?: string;
  /** Whether it may be zero or less. */
  readonly signed?: boolean;
}

/** What a form needs to know of one option. */
export interface Field {
  readonly name: ModelOption;
  readonly description: string;
  /** The words that it takes. */
  readonly choices: readonly string[];
  /** What else it takes. */
  readonly value?: "whole" | "positive" | "boolean" | "range" | "named";
  /** The names of a `named` value. */
  readonly keys: readonly FieldKey[];
}

/** The models on offer, and the fields of the one that is chosen. */
export interface ModelForm {
  readonly models: readonly { readonly name: string; readonly description: string }[];
  readonly fields: readonly Field[];
}

export interface FormRequest {
  readonly use: "density" | "classifier";
  readonly settings: Settings;
}

const VALUES: Partial<Record<string, Field["value"]>> = {
  boolean: "boolean",
  tuple: "range",
  record: "named",
  number: "positive",
};

function fieldOf(name: ModelOption, keys: readonly FieldKey[]): Field {
  const schema = modelOptions[name];
  const kinds = ("options" in schema.def ? schema.def.options : [schema]).map(({ def }) => def);
  const kind = kinds.find(({ type }) => VALUES[type]);
  return {
    name,
    description: z.globalRegistry.get(schema)?.description ?? "",
    choices: kinds.flatMap((def) => ("entries" in def ? Object.keys(def.entries) : [])),
    value: kind && ("format" in kind ? "whole" : VALUES[kind.type]),
    keys,
  };
}

/** Settings that are refused still need their form, to be mended in. The job reports the fault. */
function unlessFault<Value>(make: () => Value): Value | undefined {
  try {
    return make();
  } catch (error) {
    if (!isFault(error)) throw error;
  }
}

/** The form for these settings, made from the catalog alone. */
export function modelForm(catalog: Catalog, { use, settings }: FormRequest): ModelForm {
  const entries = modelsFor(catalog, use).filter(({ name }) => name !== "auto");
  const entry = entries.find(({ name }) => name === settings.model);
  const keysOf = (option: ModelOption): readonly FieldKey[] => {
    if (option === "fix") return Object.keys(entry?.family?.definition.parameters ?? {}).map((name) => ({ name }));
    const keys =
      (option === "prior" && settings.method === "bayes" && unlessFault(() => entry?.priorForm?.(settings).keys)) || [];
    return keys
      .filter(({ range }) => range !== "vector" && range !== "matrix")
      .map(({ name, description, range }) => ({ name, description, signed: range === "real" }));
  };
  const fields = (entry?.options ?? []).map((option) => fieldOf(option, keysOf(option)));
  return {
    models: entries.map(({ name, description }) => ({ name, description })),
    fields: fields.filter(({ value, keys }) => value !== "named" || keys.length > 0),
  };
}
