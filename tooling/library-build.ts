import type { UserConfig } from "tsdown";

/** How every library package is built: ES modules with types, for Node and browsers alike. */
export const libraryBuild: UserConfig = {
  entry: "src/index.ts",
  platform: "neutral",
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  dts: { compilerOptions: { customConditions: [] } },
  logLevel: "warn",
};
