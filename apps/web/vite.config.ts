import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site work under any path.
  base: "./",
  resolve: { conditions: ["@densitas/source", ...defaultClientConditions] },
  worker: { format: "es" },
  build: { license: { fileName: "licenses.md" }, chunkSizeWarningLimit: 1000 },
});
