import { libraryBuild } from "../../tooling/library-build.ts";

// The special functions are development dependencies, so they are bundled: users get the pinned
// versions, and one file in place of 251 packages.
export default { ...libraryBuild, entry: ["src/index.ts", "src/internal.ts"] };
