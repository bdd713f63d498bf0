import type { UserConfig } from "tsdown";

// Everything is bundled, so that the package installs alone and starts without resolving modules.
const shared: UserConfig = { platform: "node", fixedExtension: false, logLevel: "warn", deps: { onlyBundle: false } };

export default [
  {
    ...shared,
    name: "command",
    entry: ["src/main.ts", "src/worker.ts"],
    inputOptions: { resolve: { conditionNames: ["@densitas/source", "node", "import", "default"] } },
    dts: false,
  },
  {
    ...shared,
    name: "library",
    entry: "src/index.ts",
    copy: { from: "../web/dist", to: "dist", rename: "web" },
    dts: { compilerOptions: { customConditions: [] } },
  },
];
