import { libraryBuild } from "../../tooling/library-build.ts";

export default libraryBuild;
