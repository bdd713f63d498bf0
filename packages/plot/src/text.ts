import { FONT_SIZE } from "./style.ts";

/** Text as markup that shows it unchanged. */
export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** As a share of the font's size. */
function characterWidth(character: string): number {
  // Chinese, Japanese and emoji lie past this one.
  if (character >= "\u2e80") return 1;
  if (/[A-Zmw%@]/.test(character)) return 0.78;
  return /[ iljtf.,:;'()]/.test(character) ? 0.38 : 0.64;
}

/** A generous guess of a text's width in pixels, since nothing can be measured outside a browser. */
export function widthOf(text: string): number {
  return [...text].reduce((width, character) => width + FONT_SIZE * characterWidth(character), 0);
}

/** The text on one line of at most this width, without the characters that XML forbids. It is cut in the middle. */
export function fitted(text: string, width: number): string {
  const short = text.length > 400 ? `${text.slice(0, 300)}…${text.slice(-99)}` : text;
  const characters = [...short.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu, " ")];
  let line = characters.join("");
  const value = / (= )?\S*\d$/.exec(line)?.[0].length ?? 0;
  for (let kept = characters.length - 1; kept > 0 && widthOf(line) > width; kept--) {
    // A number at the end is kept whole or not at all, since a part of it would mislead.
    const tail = value ? (value < kept - 2 ? value : 0) : Math.floor(0.4 * kept);
    line = `${characters.slice(0, kept - tail).join("")}…${characters.slice(characters.length - tail).join("")}`;
  }
  return line;
}

/** Names of at most this width. Those that would then look alike lose the words that they all begin with. */
export function fittedApart(names: readonly string[], width: number): string[] {
  const lines = names.map((name) => fitted(name, width));
  return names.map((name, index) => {
    const alike = names.filter((other, at) => lines[at] === lines[index] && other !== name);
    if (alike.length === 0) return lines[index];
    let shared = 0;
    while (shared < name.length && alike.every((other) => other[shared] === name[shared])) shared++;
    const start = name.slice(0, shared).search(/[\p{L}\d]{0,6}$/u);
    return start > 0 ? fitted(`…${name.slice(start)}`, width) : lines[index];
  });
}

/** A number for a label, with no more digits than it needs. The largest of its kind decides on an exponent. */
export function numberText(value: number, digits = 15, largest = Math.abs(value)): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size >= 1e4 ? String(rounded).replace(/\B(?<!\.\d*)(?=(\d{3})+(\.|$))/g, ",") : String(rounded);
  const short = rounded.toExponential().replace("+", "");
  return (size !== 0 && (largest < 1e-3 || largest >= 1e8) ? short : plain).replace(/-/g, "−");
}
