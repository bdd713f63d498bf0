type Finder = (name: string) => number;

const finders = /* @__PURE__ */ new WeakMap<readonly string[], Finder>();

function folded(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** Finds the index of a name: exactly, or regardless of case where only one can be meant. NaN for none. */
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
