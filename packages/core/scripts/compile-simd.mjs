// Compiles the vector loops to WebAssembly, and embeds each module with the signatures of its functions in a TypeScript file.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

// The search for neighbours is a module of its own, so that bundles without it do not carry it.
const MODULES = { simd: "src/vector/module.generated.ts", "simd/neighbors": "src/neighbors/module.generated.ts" };

// Warning 112 is about vectors crossing into JavaScript, which those of the helper folders never do.
// --debug keeps the names of functions for the next step.
// The shrink level picks a logarithm without tables, which takes 5 kB off every bundle.
const FLAGS =
  "-O3 --enable simd --runtime stub --noAssert --use abort= --shrinkLevel 1 --disableWarning 112 --importMemory --zeroFilledMemory --debug";

/** Long functions with several callers, or that call themselves: copies would weigh on every bundle, and gain nothing. */
const NOT_INLINED = "NativeMath.* shiftColumn underCurve settle selectWeight roundRow visit split".split(" ");

async function compile(entries) {
  let compiled;
  const { error } = await asc.main([...entries, ...FLAGS.split(" "), "--outFile", "module.wasm"], {
    stderr: process.stderr,
    writeFile(_name, contents) {
      compiled = contents;
    },
  });
  if (error) process.exit(1);
  return compiled;
}

/** V8 inlines nothing in WebAssembly before Node 22, so inline the helpers here, but not the long ones. */
function inlined(bytes) {
  const module = binaryen.readBinary(bytes);
  if (module.getMemoryInfo().initial > 2) throw new Error("Scratch leaves two pages for the constants of the loops.");
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setZeroFilledMemory(true);
  binaryen.setAlwaysInlineMaxSize(500);
  for (const name of NOT_INLINED) {
    binaryen.setPassArgument("no-inline", `*/${name}`);
    module.runPasses(["no-inline"]);
  }
  module.optimize();
  binaryen.setDebugInfo(false);
  return module.emitBinary();
}

function signaturesIn(path) {
  return [...readFileSync(path, "utf8").matchAll(/^export function (\w+\([^)]*\): \w+)/gm)].map(
    ([, signature]) => `  ${signature.replace(/\b(usize|i32|f64|bool)\b/g, "number")};`,
  );
}

for (const [folder, output] of Object.entries(MODULES)) {
  const entries = readdirSync(folder)
    .filter((name) => name.endsWith(".ts"))
    .sort()
    .map((name) => `${folder}/${name}`);
  // Hexadecimal gzips smaller than base 64 or a list of numbers does.
  const hexadecimal = Buffer.from(inlined(await compile(entries))).toString("hex");
  const signatures = entries.flatMap(signaturesIn).join("\n");
  writeFileSync(
    output,
    `export interface Kernels {\n${signatures}\n}\n\nexport const hexadecimal: string = "${hexadecimal}";\n`,
  );
}
