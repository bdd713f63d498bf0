export default {
  entry: ["src/main.ts", "src/suites/*.ts"],
  platform: "node",
  fixedExtension: false,
  dts: false,
  logLevel: "warn",
  deps: { onlyBundle: false, neverBundle: ["esbuild", "playwright-core", "vite"] },
  inputOptions: { resolve: { conditionNames: ["@densitas/source", "node", "import", "default"] } },
};
