import { chartFile, drawChart } from "@densitas/plot";
import type { Chart } from "@densitas/schemas";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { download } from "../takeaway/download.ts";

/** A chart with its title and caption, drawn to the width that it has. Children go above it. */
export function ChartCard({ chart, children }: { chart: Chart; children?: ComponentChildren }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    // A hidden view has no width, and keeps the drawing that it had.
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width > 0 && setWidth(Math.floor(contentRect.width)),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const markup = useMemo(() => (width > 0 ? drawChart(chart, { width }) : ""), [chart, width]);
  useLayoutEffect(() => {
    // The plot package escapes all text.
    if (frame.current) frame.current.innerHTML = markup;
  }, [markup]);
  const save = (): void => download(`${chart.id}.svg`, new Blob([chartFile(chart)], { type: "image/svg+xml" }));
  return (
    <figure class="card" data-chart={chart.id}>
      <div class="card-head">
        <h3>{chart.title}</h3>
        <button type="button" class="quiet" onClick={save} aria-label={`Download as SVG: ${chart.title}`}>
          SVG ↓
        </button>
      </div>
      {children}
      <div class="drawing" ref={frame} />
      <figcaption>{chart.caption}</figcaption>
    </figure>
  );
}

/** Charts side by side, as many as have room. */
export function ChartGrid({ charts }: { charts: readonly Chart[] }): VNode {
  return (
    <div class="grid">
      {charts.map((chart) => (
        <ChartCard key={chart.id} chart={chart} />
      ))}
    </div>
  );
}
