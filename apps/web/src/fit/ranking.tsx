import { figure } from "@densitas/io";
import type { FitReport, Settings } from "@densitas/schemas";
import type { VNode } from "preact";
import { Table } from "../parts/table.tsx";

interface RankingProps {
  readonly report: FitReport;
  readonly settings: Settings;
  onPick(settings: Settings): void;
}

/** Every model that applies, best first. Picking one shows it. */
export function Ranking({ report: { ranking = [], skipped = [] }, settings, onPick }: RankingProps): VNode {
  const marked =
    settings.model === "auto"
      ? 0
      : ranking.findIndex((each) => JSON.stringify(each.settings) === JSON.stringify(settings));
  const rows = ranking.map(({ title, behind, close, parameterCount, settings: own }, index) => [
    <button
      key={title}
      type="button"
      class="link"
      aria-pressed={index === marked}
      onClick={() => onPick(index === 0 ? { model: "auto" } : own)}
    >
      {title}
    </button>,
    parameterCount,
    index === 0 ? "best" : `+${figure(behind, 3)}${close ? " ≈" : ""}`,
  ]);
  return (
    <section class="card ranking">
      <h3>Ranking by BIC</h3>
      <Table label="Ranking" head={["model", "params", "behind"]} rows={rows} marked={marked} />
      <small>Pick a model to see it. ≈ marks those that the data cannot tell from the best.</small>
      {skipped.length > 0 && (
        <details>
          <summary>{skipped.length} did not apply</summary>
          <ul class="notes">
            {skipped.map(({ model, reason }) => (
              <li key={model}>
                {model}: {reason}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
