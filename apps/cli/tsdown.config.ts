import type { Rolldown, UserConfig } from "tsdown";
import { licenceNotices, withoutPolyfills } from "../../tooling/bundle-plugins.ts";
import { libraryBuild, matricesApart } from "../../tooling/library-build.ts";

// Everything is bundled, so that the package installs alone and starts without resolving modules.
// The command, the library and the site share dist, so each cleans only its own part.
const deps = { onlyBundle: false } as const;

/** zod's types hold directives that apply to the next line, and the bundling of types joins that line on. */
const zodDirectives: Rolldown.Plugin = {
  name: "zod-directives",
  generateBundle(_options, bundle) {
    const types = bundle["index.d.ts"] as Rolldown.OutputChunk;
    types.code = types.code.replaceAll(/\/\*\* @ts-ignore.*?\*\//g, "$&\n");
  },
};

export default [
  {
    name: "command",
    entry: ["src/main.ts", "src/worker.ts"],
    platform: "node",
    fixedExtension: false,
    deps,
    inputOptions: { resolve: { conditionNames: ["@densitas/source", "node", "import", "default"] } },
    // Chunks lie beside the entries, since they find worker.js and the site from their own address.
    outputOptions: { chunkFileNames: "chunk-[name].js", comments: { legal: false } },
    clean: ["dist/*.js", "!dist/index*"],
    minify: true,
    dts: false,
    // The command holds all that the library does, so its notices cover both.
    plugins: [withoutPolyfills(), licenceNotices("dist/licenses.txt")()],
    report: false,
    logLevel: "warn",
  },
  {
    ...libraryBuild,
    name: "library",
    deps,
    // Removing dead code would turn unused variables into bare statements, which users' bundlers must keep.
    outputOptions: { chunkFileNames: "index-[name].js", minify: false, codeSplitting: matricesApart },
    plugins: [...libraryBuild.plugins, zodDirectives],
    clean: ["dist/index*"],
  },
] satisfies UserConfig[];
