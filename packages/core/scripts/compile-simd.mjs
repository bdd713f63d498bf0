// Compiles simd/*.ts to WebAssembly, and embeds it with the signatures of its functions in a TypeScript file.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

const entries = readdirSync("simd")
  .filter((name) => name.endsWith(".ts"))
  .sort()
  .map((name) => `simd/${name}`);

let compiled;
// Warning 112 is about vectors crossing into JavaScript, which those of simd/lanes never do.
// The shrink level picks a logarithm without tables, which takes 5 kB off every bundle.
const flags =
  "-O3 --enable simd --runtime stub --noAssert --use abort= --shrinkLevel 1 --disableWarning 112 --outFile module.wasm".split(
    " ",
  );
const { error } = await asc.main([...entries, ...flags], {
  stderr: process.stderr,
  writeFile(_name, contents) {
    compiled = contents;
  },
});
if (error) process.exit(1);

// V8 inlines nothing in WebAssembly before Node 22, so inline every helper here.
const module = binaryen.readBinary(compiled);
module.setFeatures(
  binaryen.Features.SIMD128 |
    binaryen.Features.BulkMemory |
    binaryen.Features.BulkMemoryOpt |
    binaryen.Features.NontrappingFPToInt |
    binaryen.Features.SignExt,
);
binaryen.setOptimizeLevel(3);
binaryen.setShrinkLevel(0);
binaryen.setAlwaysInlineMaxSize(500);
module.optimize();
// Hexadecimal gzips smaller than base 64 or a list of numbers does.
const hexadecimal = Buffer.from(module.emitBinary()).toString("hex");

const signatures = entries.flatMap((path) =>
  [...readFileSync(path, "utf8").matchAll(/^export function (\w+\([^)]*\): \w+)/gm)].map(
    ([, signature]) => `  ${signature.replace(/\b(usize|i32|f64|bool)\b/g, "number")};`,
  ),
);
writeFileSync(
  "src/vector/module.generated.ts",
  `export interface Kernels {\n${signatures.join("\n")}\n}\n\nexport const hexadecimal: string = "${hexadecimal}";\n`,
);
