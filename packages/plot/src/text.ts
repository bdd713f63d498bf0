import { FONT_SIZE } from "./style.ts";

/** Text as markup that shows it unchanged. */
export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function characterWidth(character: string): number {
  return (
    FONT_SIZE *
    (character >= "\u2e80" ? 1 : /[A-Zmw%@]/.test(character) ? 0.78 : /[ iljtf.,:;'()]/.test(character) ? 0.38 : 0.64)
  );
}

/** A generous guess of a text's width in pixels, since nothing can be measured outside a browser. */
export function widthOf(text: string): number {
  return [...text].reduce((width, character) => width + characterWidth(character), 0);
}

/** The text on one line of at most this width, without the characters that XML forbids. */
export function fitted(text: string, width: number): string {
  const characters = [...text.slice(0, 400).replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu, " ")];
  if (widthOf(characters.join("")) <= width) return characters.join("");
  while (characters.length > 1 && widthOf(`${characters.join("")}…`) > width) characters.pop();
  return `${characters.join("")}…`;
}

/** A number for a label, with no more digits than it needs. */
export function numberText(value: number, digits = 15): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size >= 1e4 ? String(rounded).replace(/\B(?<!\.\d*)(?=(\d{3})+(\.|$))/g, ",") : String(rounded);
  const short = rounded.toExponential().replace("+", "");
  return (size !== 0 && (size < 1e-4 || size >= 1e7) && short.length < plain.length ? short : plain).replace(/-/g, "−");
}
