import { licenceNotices, withoutPolyfills } from "../../tooling/bundle-plugins.ts";
import { libraryBuild, matricesApart } from "../../tooling/library-build.ts";

// The special functions and ml-matrix are development dependencies, so they are bundled: users get only the parts
// that core calls, in place of more than a hundred packages.
export default {
  ...libraryBuild,
  entry: ["src/index.ts", "src/internal.ts"],
  deps: { onlyBundle: [/^@stdlib\//, /^ml-/, "is-any-array"] },
  outputOptions: { comments: { legal: false }, codeSplitting: matricesApart },
  plugins: [...libraryBuild.plugins, withoutPolyfills(), licenceNotices("dist/licenses.txt")()],
};
