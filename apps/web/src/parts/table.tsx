import type { ComponentChildren, VNode } from "preact";

interface TableProps {
  readonly label: string;
  readonly head: readonly ComponentChildren[];
  /** The first cell of each row is its heading. */
  readonly rows: readonly (readonly ComponentChildren[])[];
  /** The index of the row to set apart. */
  readonly marked?: number;
}

/** A table that scrolls sideways where it has no room. */
export function Table({ label, head, rows, marked }: TableProps): VNode {
  return (
    <div class="scrolls">
      <table aria-label={label}>
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th key={column} scope="col">
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...cells], row) => (
            <tr key={row} class={row === marked ? "marked" : undefined}>
              <th scope="row">{first}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A few figures in large type. */
export function Figures({
  figures,
}: {
  figures: readonly (readonly [name: string, value: string, detail?: string])[];
}): VNode {
  return (
    <dl class="figures">
      {figures.map(([name, value, detail]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value}
            {detail && <small>{detail}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
