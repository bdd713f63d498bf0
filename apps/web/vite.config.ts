import { defaultClientConditions, defineConfig } from "vite";
import { licenceNotices, withoutPolyfills } from "../../tooling/bundle-plugins.ts";

// One list of notices serves the page and its workers, which are bundled apart.
const notices = licenceNotices("dist/licenses.txt");
const plugins = () => [withoutPolyfills(), notices()];

export default defineConfig({
  // Relative addresses let the site work under any path.
  base: "./",
  resolve: { conditions: ["@densitas/source", ...defaultClientConditions] },
  plugins: plugins(),
  worker: { format: "es", plugins },
  build: { chunkSizeWarningLimit: 1000 },
});
