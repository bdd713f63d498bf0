import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type UserFile, userFile } from "../engine/requests.ts";

interface Labelled {
  readonly label: string;
  readonly hint?: string;
  /** A fault that this control caused, or can mend. */
  readonly error?: string;
}

/** A control under its label, with its hint and its error. */
function Field({ label, hint, error, control }: Labelled & { control(id: string): ComponentChildren }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control(id)}
      {error ? <Problem message={error} /> : hint && <small>{hint}</small>}
    </div>
  );
}

export function Problem({ message }: { message: string }): VNode {
  return (
    <p class="problem" role="alert">
      {message}
    </p>
  );
}

/** A panel that opens when it is `needed`, and that only the user closes. */
export function Panel({ needed, children }: { needed: boolean; children: ComponentChildren }): VNode {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (needed && details.current) details.current.open = true;
  }, [needed]);
  return <details ref={details}>{children}</details>;
}

interface SelectProps<Value> extends Labelled {
  readonly value: Value | undefined;
  readonly choices: readonly Value[];
  /** What to call the choice of none; without it there is no such choice. */
  readonly none?: string;
  onChange(value: Value | undefined): void;
}

export function Select<Value extends string>({
  value,
  choices,
  none,
  onChange,
  ...labelled
}: SelectProps<Value>): VNode {
  const control = (id: string): VNode => (
    <select
      id={id}
      value={value ?? ""}
      onChange={({ currentTarget }) => onChange((currentTarget.value as Value) || undefined)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
  return <Field {...labelled} control={control} />;
}

/** A box for text, which counts once it is entered or left. What is being typed stays as typed. */
export function TextField({
  value,
  placeholder,
  onChange,
  ...labelled
}: Labelled & { value?: string; placeholder?: string; onChange(value?: string): void }): VNode {
  const [draft, setDraft] = useState<string>();
  const control = (id: string): VNode => (
    <input
      id={id}
      value={draft ?? value ?? ""}
      placeholder={placeholder}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
      onBlur={() => setDraft(undefined)}
    />
  );
  return <Field {...labelled} control={control} />;
}

interface NumberProps {
  readonly value: number | undefined;
  readonly placeholder?: string;
  onChange(value: number | undefined): void;
}

/** A box for a number. What is being typed stays as typed. */
export function NumberInput({ value, onChange, ...rest }: NumberProps & { id?: string; "aria-label"?: string }): VNode {
  const [draft, setDraft] = useState<string>();
  const typed = (input: HTMLInputElement): void => {
    setDraft(input.value);
    if (!input.validity.badInput) onChange(input.value === "" ? undefined : input.valueAsNumber);
  };
  return (
    <input
      {...rest}
      type="number"
      step="any"
      value={draft ?? value ?? ""}
      onInput={({ currentTarget }) => typed(currentTarget)}
      onBlur={() => setDraft(undefined)}
    />
  );
}

export function NumberField({ value, placeholder, onChange, ...labelled }: Labelled & NumberProps): VNode {
  return (
    <Field
      {...labelled}
      control={(id) => <NumberInput id={id} value={value} placeholder={placeholder} onChange={onChange} />}
    />
  );
}

/** The stretch of numbers that a slider covers. */
export interface Span {
  readonly min: number;
  readonly max: number;
  readonly log?: boolean;
  readonly whole?: boolean;
}

const SLIDER_STEPS = 200;

function valueAt(share: number, { min, max, log, whole }: Span): number {
  const value = log ? min * (max / min) ** share : min + share * (max - min);
  if (whole) return Math.round(value);
  const unit = 10 ** Math.floor(Math.log10(log ? value / 100 : (max - min) / SLIDER_STEPS));
  return Number((Math.round(value / unit) * unit).toPrecision(14));
}

/** A slider, with a box for any exact value. Without a value, the thumb rests at `rest`. */
export function Slider({
  value,
  span,
  rest,
  placeholder,
  onChange,
  ...labelled
}: Labelled & NumberProps & { span: Span; rest?: number }): VNode {
  const [dragged, setDragged] = useState<{ step: number; value: number }>();
  const { min, max, log } = span;
  const shown = value ?? rest ?? min;
  const share = log ? Math.log(shown / min) / Math.log(max / min) : (shown - min) / (max - min);
  const drag = (step: number): void => {
    const next = valueAt(step / SLIDER_STEPS, span);
    setDragged({ step, value: next });
    onChange(next);
  };
  // Where one step of the thumb would leave a whole number as it is, an arrow key counts by one.
  const count = (event: KeyboardEvent, step: number): void => {
    const by = Number(/^Arrow(Right|Up)$/.test(event.key)) - Number(/^Arrow(Left|Down)$/.test(event.key));
    if (!span.whole || by === 0 || valueAt((step + by) / SLIDER_STEPS, span) !== shown) return;
    event.preventDefault();
    onChange(Math.max(min, Math.min(max, shown + by)));
  };
  const control = (id: string): VNode => (
    <div class="slider">
      <input
        id={id}
        type="range"
        max={SLIDER_STEPS}
        value={dragged && dragged.value === value ? dragged.step : Math.round(share * SLIDER_STEPS) || 0}
        onKeyDown={(event) => count(event, event.currentTarget.valueAsNumber)}
        aria-valuetext={String(shown)}
        onInput={({ currentTarget }) => drag(currentTarget.valueAsNumber)}
      />
      <NumberInput
        aria-label={`${labelled.label}, exactly`}
        value={value}
        placeholder={placeholder}
        onChange={onChange}
      />
    </div>
  );
  return <Field {...labelled} control={control} />;
}

/** A set of names, each on or off. */
export function Toggles({
  label,
  hint,
  error,
  choices,
  chosen,
  onChange,
}: Labelled & { choices: readonly string[]; chosen: readonly string[]; onChange(chosen: string[]): void }): VNode {
  const flip = (name: string): void => onChange(choices.filter((each) => chosen.includes(each) !== (each === name)));
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="toggles">
        {choices.map((name) => (
          <label key={name}>
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => flip(name)} />
            {name}
          </label>
        ))}
      </div>
      {error ? <Problem message={error} /> : hint && <small>{hint}</small>}
    </fieldset>
  );
}

/** A button that picks a file. */
export function FileButton({
  label,
  primary,
  onFile,
}: {
  label: string;
  primary?: boolean;
  onFile(file: UserFile): void;
}): VNode {
  const picked = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) onFile(userFile(file.name, file));
    input.value = "";
  };
  return (
    <label class={primary ? "button primary" : "button"}>
      {label}
      <input type="file" class="unseen" onChange={({ currentTarget }) => picked(currentTarget)} />
    </label>
  );
}
