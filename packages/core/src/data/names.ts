type Finder = (name: string) => number;

const finders = /* @__PURE__ */ new WeakMap<readonly string[], Finder>();

/** Without case, and without the .0 that pandas puts on whole numbers once their column has a gap. */
function folded(name: string): string {
  return name
    .trim()
    .normalize()
    .toLowerCase()
    .replace(/^([-+]?\d+)\.0+$/, "$1");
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
