import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ChartGrid } from "../parts/chart.tsx";
import { Select, Slider } from "../parts/controls.tsx";
import { CopyButton } from "../parts/copy-button.tsx";
import { Figures, Table } from "../parts/table.tsx";
import { Formula } from "./formula.tsx";
import type { Lesson, Seeded, Worked } from "./lesson.ts";
import { type Control, queryOf, SEED, stateOf } from "./state.ts";

/** Browsers refuse to change the address as often as a slider moves. */
const ADDRESS_MILLISECONDS = 150;

function Field({
  control,
  value,
  onChange,
}: {
  control: Control;
  value: number | string;
  onChange(value?: number | string): void;
}): VNode {
  return "choices" in control ? (
    <Select {...control} value={String(value)} onChange={onChange} />
  ) : (
    <Slider {...control} value={Number(value)} onChange={onChange} />
  );
}

function Formulas({ formulas }: { formulas: readonly Worked[] }): VNode {
  return (
    <section class="card">
      <h3>The formulas, with your numbers</h3>
      <dl class="formulas">
        {formulas.map(([name, formula, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Formula source={formula} />
              {value && <strong>{value}</strong>}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** A lesson in the state that its address holds. */
export function LessonPage({ lesson, opened }: { lesson: Lesson; opened: { readonly query: string } }): VNode {
  const [edited, setEdited] = useState<{ since: object; query: string }>();
  const query = edited?.since === opened ? edited.query : opened.query;
  const state = useMemo(() => stateOf(lesson.controls, query), [query]);
  const { figures, charts, table, formulas, idle = [], action } = useMemo(() => lesson.show(state), [state]);
  const change = (part: object): void => setEdited({ since: opened, query: queryOf({ ...state, ...part }) });
  const addressOf = (part: Partial<Seeded>): string => `#learn/${lesson.name}?${queryOf(part)}`;

  const address = addressOf(state);
  useEffect(() => {
    if (edited?.since !== opened) return;
    const { hash } = location;
    const timer = setTimeout(
      () => location.hash === hash && history.replaceState(null, "", address),
      ADDRESS_MILLISECONDS,
    );
    return () => clearTimeout(timer);
  }, [address, opened]);

  const controls = Object.entries(lesson.controls) as [keyof Seeded, Control][];
  return (
    <>
      <header class="lesson-head">
        <div class="prose">
          <h2>{lesson.title}</h2>
          {lesson.paragraphs.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </div>
        <section class="card prompts">
          <h3>Try this</h3>
          {lesson.prompts.map(([text, from], index) => (
            <p key={text}>
              {text}{" "}
              <a href={addressOf(from)}>
                Set it up<span class="unseen"> ({index + 1})</span>
              </a>
            </p>
          ))}
        </section>
      </header>
      <div class="workspace lesson">
        <section class="card lesson-controls" aria-label="Controls">
          {controls
            .filter(([name]) => name !== "seed" && !idle.includes(name))
            .map(([name, control]) => (
              <Field
                key={name}
                control={control}
                value={state[name]}
                onChange={(value) => value !== undefined && change({ [name]: value })}
              />
            ))}
          <div class="actions">
            {action && (
              <button type="button" class="primary" onClick={() => change(action.change)}>
                {action.label}
              </button>
            )}
            <button type="button" onClick={() => change({ seed: (state.seed % SEED.span.max) + 1 })}>
              New sample
            </button>
            <CopyButton text={new URL(address, location.href).href} label="Copy a link" />
          </div>
        </section>
        <div class="results">
          <Figures figures={figures} />
          <ChartGrid charts={charts} />
          {table && (
            <section class="card">
              <h3>{table.label}</h3>
              <Table {...table} />
            </section>
          )}
          <Formulas formulas={formulas} />
        </div>
      </div>
    </>
  );
}
