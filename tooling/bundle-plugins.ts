// Plugins for the builds that bundle other people's code: core, the command and the web app.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import license, { type Dependency } from "rollup-plugin-license";
import type { Rolldown } from "tsdown";

/** The packages of @stdlib that only choose between a built-in and its polyfill. */
const BUILT_INS = new Map([
  ["@stdlib/array-float64", "Float64Array"],
  ["@stdlib/array-uint8", "Uint8Array"],
  ["@stdlib/array-uint16", "Uint16Array"],
  ["@stdlib/array-uint32", "Uint32Array"],
  ["@stdlib/number-ctor", "Number"],
  ["@stdlib/utils-define-property", "Object.defineProperty"],
]);

/**
 * Leaves out what the numerical libraries carry for old platforms: @stdlib's polyfills, and ml-matrix's CommonJS
 * entry, from which nothing can be dropped. No number changes.
 */
export function withoutPolyfills(): Rolldown.Plugin {
  const prefix = "\0built-in:";
  return {
    name: "without-polyfills",
    resolveId: {
      order: "pre",
      filter: { id: /^(@stdlib\/|ml-matrix$)/ },
      async handler(id, importer) {
        if (id !== "ml-matrix") return BUILT_INS.has(id) ? prefix + id : null;
        const entry = await this.resolve(id, importer);
        return entry && this.resolve("./src/index.js", entry.id);
      },
    },
    load: {
      filter: { id: /built-in:@stdlib/ },
      handler: (id) => `module.exports = ${BUILT_INS.get(id.slice(prefix.length))};`,
    },
  };
}

/** The text of a file of notices. Packages with the same terms share one copy of them. */
function noticesText(packages: Iterable<Dependency>): string {
  const byTerms = new Map<string, Set<string>>();
  for (const { name, version, license, licenseText, noticeText } of packages) {
    if (name === "densitas" || name?.startsWith("@densitas/")) continue;
    const terms = [licenseText ?? `Licensed under ${license}.`, noticeText ?? ""].join("\n").trim();
    byTerms.set(terms, (byTerms.get(terms) ?? new Set()).add(`${name} ${version} (${license})`));
  }
  const sections = [...byTerms].map(([terms, names]) => `${[...names].sort().join("\n")}\n\n${terms}\n`).sort();
  return ["This build contains code from the packages below.\n", ...sections].join(`\n${"=".repeat(80)}\n\n`);
}

/**
 * Makes plugins that write the licences of all bundled packages to one file. Give one to each bundle that the
 * file covers: a page and each of its workers, say.
 */
export function licenceNotices(path: string): () => Rolldown.Plugin {
  const bundled: Dependency[] = [];
  const output = (packages: Dependency[]): void => {
    bundled.push(...packages);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, noticesText(bundled));
  };
  return () => license({ thirdParty: { multipleVersions: true, output } });
}
