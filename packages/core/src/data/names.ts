type Finder = (name: string) => number;

const finders = /* @__PURE__ */ new WeakMap<readonly string[], Finder>();

/** A whole number without the .0 that pandas puts on it once its column has a gap. Other names stay as they are. */
export function withoutClosingZero(name: string): string {
  return name.replace(/^([-+]?\d+)\.0+$/, "$1");
}

function folded(name: string): string {
  return withoutClosingZero(name.trim().normalize().toLowerCase());
}

/** Finds the index of a name: exactly, or regardless of case and of a closing .0 where only one can be meant. NaN for none. */
export function nameFinder(names: readonly string[]): Finder {
  const known = finders.get(names);
  if (known) return known;
  const exact = new Map(names.map((name, index) => [name, index]));
  const loose = new Map<string, number>();
  for (const [name, index] of exact) loose.set(folded(name), loose.has(folded(name)) ? Number.NaN : index);
  const finder: Finder = (name) => exact.get(name.trim()) ?? loose.get(folded(name)) ?? Number.NaN;
  finders.set(names, finder);
  return finder;
}
