/** A name or value from the user's data, set apart from the message around it. */
export function quoted(text: string | number): string {
  const whole = String(text);
  return JSON.stringify(whole.length > 80 ? `${whole.slice(0, 80)}…` : whole);
}

/** "a, b and c", cut short where the list is long. */
export function listed(items: readonly string[], most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** A number with its thousands set apart. `toLocaleString` would load the locale data, which costs more than a small fit. */
export function grouped(count: number): string {
  return String(count).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}
