import type { Rolldown, UserConfig } from "tsdown";

const INERT = /^(Literal|Identifier|ArrowFunctionExpression|FunctionExpression|ClassExpression)$/;

/**
 * Marks the value of every top-level variable as free of effects. Users' bundlers cannot tell that of a call such as
 * `defineFamily(…)`, and would keep every family and schema of a file that is used at all.
 */
const pureDeclarations: Rolldown.Plugin = {
  name: "pure-declarations",
  generateBundle(_options, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk" || !chunk.fileName.endsWith(".js")) continue;
      const { code } = chunk;
      const values = this.parse(code)
        .body.flatMap((statement) => (statement.type === "VariableDeclaration" ? statement.declarations : []))
        .flatMap(({ init }) => (init && !INERT.test(init.type) ? [init] : []));
      const marked = values.map(
        ({ start, end }, index) =>
          `${code.slice(values[index - 1]?.end, start)}/* @__PURE__ */ (() => (${code.slice(start, end)}))()`,
      );
      chunk.code = marked.join("") + code.slice(values.at(-1)?.end);
    }
  },
};

/** ml-matrix changes its prototypes as it loads, so users' bundlers can drop it only if it is a file of its own. */
export const matricesApart = {
  groups: [{ name: "ml-matrix", test: /[\\/]ml-matrix\b.*\.js$/ }],
};

/** How every library package is built: ES modules with types, for Node and browsers alike. */
export const libraryBuild = {
  entry: "src/index.ts",
  platform: "neutral",
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  dts: { compilerOptions: { customConditions: [] } },
  plugins: [pureDeclarations],
  report: false,
  logLevel: "warn",
} satisfies UserConfig;
