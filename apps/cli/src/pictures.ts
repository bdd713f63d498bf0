import type { Gallery } from "@densitas/engine";
import { chartFile, reportPage } from "@densitas/plot";
import type { Chart } from "@densitas/schemas";
import { wrongCall } from "./failure.ts";
import type { Lines } from "./reports/text.ts";

/** Which pictures to write, and where. */
export interface PictureOptions {
  readonly plot?: string;
  readonly report?: string;
  readonly picture?: string;
  readonly axes?: string[];
}

/** The picture that was named, or the first that has anything to show. */
function mainChart(gallery: Gallery | undefined, { picture, axes }: PictureOptions): Chart {
  const names = gallery?.names ?? [];
  for (const name of picture === undefined ? names : [picture]) {
    const [chart] = gallery?.draw({ only: [name], axes }) ?? [];
    if (chart) return chart;
  }
  if (picture === undefined || names.length === 0) throw wrongCall("--plot does not apply: this result has no picture");
  throw wrongCall(
    `there is no picture ${JSON.stringify(picture)} of this result; try ${names.filter((name) => name !== picture).join(", ")}`,
  );
}

/** The path and the text of each file of pictures that was asked for. */
export function pictureFiles(gallery: Gallery | undefined, text: Lines, options: PictureOptions): [string, string][] {
  const { plot, report, axes } = options;
  const files: [string, string][] = [];
  if (plot !== undefined) files.push([plot, chartFile(mainChart(gallery, options))]);
  if (report !== undefined) files.push([report, reportPage(text, gallery?.draw({ axes }) ?? [])]);
  return files;
}
