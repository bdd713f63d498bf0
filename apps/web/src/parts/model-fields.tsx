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
  readonly error?: string;
  onChange(value: unknown): void;
}

function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** A slider around the engine's own choice. Its span holds still once the user has taken over. */
function Around({
  label,
  value,
  found,
  whole,
  signed,
  ...rest
}: {
  label: string;
  hint?: string;
  error?: string;
  value?: number;
  found?: number;
  whole?: boolean;
  signed?: boolean;
  onChange(value?: number): void;
}): VNode {
  const centre = useRef<number | undefined>(undefined);
  if (value === undefined || centre.current === undefined) centre.current = found ?? value ?? centre.current;
  const middle = centre.current ?? (whole ? 10 : 1);
  const reach = 2 * Math.abs(middle) || 1;
  const span: Span = signed
    ? { min: middle - reach, max: middle + reach }
    : { min: whole ? 1 : middle / 20, max: (whole ? 5 : 20) * middle, log: true, whole };
  return (
    <Slider
      {...rest}
      label={label}
      value={value}
      rest={middle}
      span={span}
      placeholder={found === undefined ? "auto" : figure(found, 3)}
    />
  );
}

function NamedValues({ field: { name, keys }, value, found, error, onChange }: FieldProps): VNode {
  const [given, chosen] = [(value ?? {}) as Values, (found ?? {}) as Values];
  // A prior is given whole, so the keys that the user leaves alone start from the engine's.
  const set = (key: string, next?: number): void => {
    const whole = name === "prior" && !value ? chosen : given;
    const entries = Object.entries({ ...whole, [key]: next }).filter(([, each]) => each !== undefined);
    onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  };
  return (
    <fieldset class="group">
      <legend>{name === "fix" ? "Known parameters" : "Prior"}</legend>
      {keys.map(({ name: key, description, signed }) => {
        const shared = { label: key, value: asNumber(given[key]), onChange: (next?: number) => set(key, next) };
        if (name === "fix") return <NumberField key={key} {...shared} placeholder="estimate" />;
        return <Around key={key} {...shared} hint={description} found={asNumber(chosen[key])} signed={signed} />;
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
  const { field, value, found, error, onChange } = props;
  const { name, choices, description } = field;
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
          whole={field.value === "whole"}
          onChange={onChange}
          error={error}
        />
      )}
    </>
  );
}

interface ModelFieldsProps extends FormRequest {
  /** What `auto` does here. */
  readonly autoHint: string;
  /** The values that the engine chose, by the name of their option. */
  readonly found?: Values;
  readonly failure?: Failure;
  onChange(settings: Settings): void;
}

/** The choice of model and its options, as the catalog describes them. */
export function ModelFields({ use, settings, autoHint, found = {}, failure, onChange }: ModelFieldsProps): VNode {
  const { model, method, fix } = settings;
  const form = useEngine("quick", "form", { use, settings: { model, method, fix } }).value;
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
        hint={form?.models.find(({ name }) => name === model)?.description ?? autoHint}
        error={errorOf(failure, "model")}
        onChange={(name = "auto") => onChange({ model: name })}
      />
      {form?.fields.map((field) => (
        <OptionField
          key={`${model} ${field.name}`}
          field={field}
          value={settings[field.name]}
          found={found[field.name]}
          error={errorOf(failure, field.name)}
          onChange={(value) => set(field.name, value)}
        />
      ))}
    </>
  );
}
