const unsafe = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that is harmless on a terminal: control and direction characters are shown as escapes such as \u001b. */
export function printable(text: string): string {
  return text.replace(unsafe, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
