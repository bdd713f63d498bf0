import type { Chart } from "@densitas/schemas";
import { drawChart } from "./draw.ts";
import { FONT_FAMILY } from "./style.ts";
import { escaped } from "./text.ts";

const CHART_WIDTH = 520;
const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 ${FONT_FAMILY}; color: CanvasText; background: Canvas; }
body { max-width: 1140px; margin: 0 auto; padding: 24px 16px; }
h1 { font-size: 1.45rem; line-height: 1.3; overflow-wrap: anywhere; }
h2 { font-size: 1rem; margin: 0 0 8px; overflow-wrap: anywhere; }
figure, pre { margin: 0; padding: 16px; border: 1px solid #8885; border-radius: 10px; break-inside: avoid; }
pre { font-size: 13.5px; line-height: 1.35; overflow-x: auto; }
main { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 460px), 1fr)); margin-top: 16px; }
figure > svg { display: block; width: 100%; height: auto; }
figcaption { margin-top: 8px; font-size: 0.875rem; opacity: 0.75; }
`;

/** A page that needs no other file and runs no script: the report's lines, the first as its heading, then the charts. */
export function reportPage([heading, ...lines]: readonly string[], charts: readonly Chart[]): string {
  const figures = charts.map(
    (chart) =>
      `<figure><h2>${escaped(chart.title)}</h2>${drawChart(chart, { width: CHART_WIDTH })}<figcaption>${escaped(chart.caption)}</figcaption></figure>`,
  );
  const text = lines.join("\n").replace(/^\n+/, "");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(heading)}</title>
<style>${STYLE}</style>
<h1>${escaped(heading)}</h1>
${text && `<pre>${escaped(text)}</pre>`}
<main>${figures.join("\n")}</main>
</html>
`;
}
