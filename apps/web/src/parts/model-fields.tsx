import { figure } from "@densitas/io";
import type { Settings } from "@densitas/schemas";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Field, FormRequest } from "../engine/forms.ts";
import type { Failure } from "../engine/requests.ts";
import { useEngine } from "../engine/use-engine.ts";
import { NumberField, Problem, Select, Slider, type Span, Toggles } from "./controls.tsx";
import { errorOf } from "./status.tsx";

type Values = Readonly<Record<string, unknown>>;

interface FieldProps {
  readonly field: Field;
  readonly value: unknown;
  /** What the engine chose where the user did not. */
  readonly found: unknown;
  /** Roughly how far the data spreads, in its units. */
  readonly spread: number;
  readonly error?: string;
  onChange(value: unknown): void;
}

/** An option as a label. One letter is a symbol, and keeps its case. */
function capitalized(name: string): string {
  return name.replace(/^.(?=.)/, (letter) => letter.toUpperCase());
}

function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

interface AroundProps {
  readonly label: string;
  readonly hint?: string;
  readonly error?: string;
  readonly value?: number;
  readonly found?: number;
  /** Where to start when the engine has shown no choice. */
  readonly typical: number;
  spanAround(middle: number): Span;
  onChange(value?: number): void;
}

/** A slider around the engine's own choice. Its span holds still once the user has taken over. */
function Around({ value, found, typical, spanAround, ...rest }: AroundProps): VNode {
  const centre = useRef<number | undefined>(undefined);
  if (value === undefined || centre.current === undefined) centre.current = found ?? value ?? typical;
  const placeholder = found === undefined ? "auto" : figure(found, 3);
  return (
    <Slider {...rest} value={value} rest={centre.current} span={spanAround(centre.current)} placeholder={placeholder} />
  );
}

function NamedValues({ field: { name, keys }, value, found, spread, error, onChange }: FieldProps): VNode {
  const [given, chosen] = [(value ?? {}) as Values, (found ?? {}) as Values];
  // A prior is given whole, so the keys that the user leaves alone start from the engine's, rounded to be read.
  const start = (): Values => {
    const rounded = keys.flatMap(({ name: key, signed }) => {
      const number = asNumber(chosen[key]);
      if (number === undefined) return [];
      const digits = signed ? Math.max(3, Math.min(17, Math.ceil(3 + Math.log10(Math.abs(number) / spread)))) : 3;
      return [[key, Number(number.toPrecision(digits))]];
    });
    return { ...chosen, ...Object.fromEntries(rounded) };
  };
  const set = (key: string, next?: number): void => {
    const whole = name === "prior" && !value ? start() : given;
    const entries = Object.entries({ ...whole, [key]: next }).filter(([, each]) => each !== undefined);
    onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  };
  return (
    <fieldset class="group">
      <legend>{name === "fix" ? "Known parameters" : "Prior"}</legend>
      {keys.map(({ name: key, description, signed }) => {
        const shared = { label: key, value: asNumber(given[key]), onChange: (next?: number) => set(key, next) };
        if (name === "fix") return <NumberField key={key} {...shared} placeholder="estimate" />;
        // The engine's prior is weak, so there is far more room above it than below.
        const spanAround = (middle: number): Span =>
          signed
            ? { min: middle - 4 * spread, max: middle + 4 * spread }
            : { min: middle / 10, max: middle * 1e5, log: true };
        return (
          <Around
            key={key}
            {...shared}
            hint={description}
            found={asNumber(chosen[key])}
            typical={signed ? 0 : 1}
            spanAround={spanAround}
          />
        );
      })}
      {error && <Problem message={error} />}
      {name === "prior" && (
        <button type="button" disabled={!value} onClick={() => onChange(undefined)}>
          Back to the weak prior
        </button>
      )}
    </fieldset>
  );
}

function Ends({ field, value, error, onChange }: FieldProps): VNode {
  const ends = (value ?? []) as (number | undefined)[];
  const set = (low?: number, high?: number): void =>
    onChange(low === undefined && high === undefined ? undefined : [low, high]);
  return (
    <fieldset class="group">
      <legend>{field.name}</legend>
      <NumberField label="from" value={ends[0]} onChange={(low) => set(low, ends[1])} />
      <NumberField label="to" value={ends[1]} onChange={(high) => set(ends[0], high)} error={error} />
    </fieldset>
  );
}

function OptionField(props: FieldProps): VNode {
  const { field, value, found, spread, error, onChange } = props;
  const { choices, description } = field;
  const [name, whole] = [capitalized(field.name), field.value === "whole"];
  if (field.value === "named") return <NamedValues {...props} />;
  if (field.value === "range") return <Ends {...props} />;
  if (field.value === "boolean") {
    return (
      <Toggles
        label={name}
        choices={[description]}
        chosen={value === false ? [] : [description]}
        onChange={(on) => onChange(on.length > 0 && undefined)}
        error={error}
      />
    );
  }
  const word = typeof value === "string" ? value : undefined;
  const none = typeof value === "number" ? "as set below" : "default";
  return (
    <>
      {choices.length > 0 && (
        <Select
          label={field.value ? `${name} rule` : name}
          value={word}
          choices={choices}
          none={none}
          onChange={onChange}
          hint={field.value ? undefined : description}
          error={field.value ? undefined : error}
        />
      )}
      {field.value && (
        <Around
          label={name}
          value={asNumber(value)}
          found={asNumber(found)}
          typical={whole ? 10 : spread / 4}
          spanAround={(middle) => ({ min: whole ? 1 : middle / 20, max: (whole ? 5 : 20) * middle, log: true, whole })}
          onChange={onChange}
          error={error}
        />
      )}
    </>
  );
}

const AUTO_HINTS = {
  density: "The best of those that apply, by BIC.",
  classifier: "A blend, chosen and tempered on held-out rows.",
};

interface ModelFieldsProps extends FormRequest {
  /** The values that the engine chose, by the name of their option. */
  readonly found?: Values;
  readonly spread?: number;
  readonly failure?: Failure;
  onChange(settings: Settings): void;
}

/** The choice of model and its options, as the catalog describes them. */
export function ModelFields({ use, settings, found = {}, spread = 1, failure, onChange }: ModelFieldsProps): VNode {
  const { model, method, fix } = settings;
  const { value: form, busy } = useEngine("quick", "form", { use, settings: { model, method, fix } });
  const set = (name: string, value: unknown): void => {
    // Which prior applies depends on the method and on what is fixed.
    onChange({ ...settings, ...((name === "method" || name === "fix") && { prior: undefined }), [name]: value });
  };
  return (
    <>
      <Select
        label="Model"
        value={model}
        choices={["auto", ...(form?.models.map(({ name }) => name) ?? [])]}
        hint={form?.models.find(({ name }) => name === model)?.description ?? AUTO_HINTS[use]}
        error={errorOf(failure, "model")}
        onChange={(name = "auto") => onChange({ model: name })}
      />
      <span class="unseen" aria-busy={busy} />
      {form?.fields.map((field) => (
        <OptionField
          key={`${model} ${field.name}`}
          field={field}
          value={settings[field.name]}
          found={found[field.name]}
          spread={spread}
          error={errorOf(failure, field.name)}
          onChange={(value) => set(field.name, value)}
        />
      ))}
    </>
  );
}
