import { licenceNotices, withoutPolyfills } from "../../tooling/bundle-plugins.ts";
import { libraryBuild } from "../../tooling/library-build.ts";

// The special functions are development dependencies, so they are bundled: users get one file in place of
// more than a hundred packages.
export default {
  ...libraryBuild,
  entry: ["src/index.ts", "src/internal.ts"],
  deps: { onlyBundle: [/^@stdlib\//] },
  outputOptions: { comments: { legal: false } },
  plugins: [...libraryBuild.plugins, withoutPolyfills(), licenceNotices("dist/licenses.txt")()],
};
