import { libraryBuild } from "../../tooling/library-build.ts";

/** Marks the loading of each bundled CommonJS module as free of effects, so that users' bundles drop the unused ones. */
const pureRequires = {
  name: "pure-requires",
  renderChunk: (code: string): string => code.replaceAll("__toESM(require_", "__toESM(/* @__PURE__ */ require_"),
};

// The special functions are development dependencies, so they are bundled: users get the pinned
// versions, and one file in place of 251 packages.
export default { ...libraryBuild, entry: ["src/index.ts", "src/internal.ts"], plugins: [pureRequires] };
