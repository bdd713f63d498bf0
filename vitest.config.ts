import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests read the other packages' source, so that only the command's own tests need a build.
  ssr: { resolve: { conditions: ["@densitas/source", "node"] } },
  test: {
    include: ["{packages,apps,tooling,bench,examples}/**/*.test.{ts,tsx}"],
    setupFiles: ["tooling/seed-properties.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
