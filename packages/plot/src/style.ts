/** Okabe and Ito's colours, which people with any common colour blindness tell apart, on light and dark pages. */
const PALETTE = ["#1b7fc4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b3a400"];
const GREY = "#8a8f98";

export const FONT_SIZE = 12;
export const FONT_FAMILY = "system-ui, sans-serif";

/** The colour of a palette index; grey for none. */
export function colorOf(index: number | undefined): string {
  return index === undefined ? GREY : PALETTE[index % PALETTE.length];
}
