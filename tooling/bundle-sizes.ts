// What small programs weigh once a user's bundler has taken from the built packages what they need.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build as esbuild } from "esbuild";
import { type Rolldown, build as vite } from "vite";

const PROGRAMS = [
  { job: "fit a normal", from: "@densitas/core", names: "mle, normal", call: "mle(normal).fit(data)", atMost: 40 },
  {
    job: "load and predict",
    from: "@densitas/engine",
    names: "loadModel",
    call: "loadModel(text).predict(data)",
    atMost: 110,
  },
];

const BUNDLERS = {
  async esbuild(entry: string): Promise<string[]> {
    const { outputFiles } = await esbuild({ entryPoints: [entry], bundle: true, minify: true, write: false });
    return outputFiles.map(({ text }) => text);
  },
  async Vite(input: string): Promise<string[]> {
    const build = { write: false, reportCompressedSize: false, rolldownOptions: { input } };
    const { output } = (await vite({ configFile: false, logLevel: "warn", build })) as Rolldown.RolldownOutput;
    return output.flatMap((file) => (file.type === "chunk" ? [file.code] : []));
  },
};

/** Minified and gzipped sizes in kB, beside their limits. The packages must resolve from `folder`. */
export async function bundleSizes(folder: string): Promise<{ name: string; value: number; atMost: number }[]> {
  const entry = join(folder, "small-program.mjs");
  const sizes = [];
  for (const { job, from, names, call, atMost } of PROGRAMS) {
    for (const source of [from, "densitas"]) {
      writeFileSync(entry, `import { ${names} } from "${source}";\nconsole.log(${call});\n`);
      for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
        const value = gzipSync((await bundle(entry)).join("")).length / 1000;
        sizes.push({ name: `${job}, from ${source}, by ${bundler}`, value, atMost });
      }
    }
  }
  return sizes;
}
