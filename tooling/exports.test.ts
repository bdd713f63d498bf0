// What the published packages export, as an editor shows it to their users.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));
const folders = ["apps/cli", ...readdirSync(join(root, "packages")).map((name) => `packages/${name}`)];
const entryOf = (folder) => join(root, folder, "src/index.ts");
const { compilerOptions } = JSON.parse(readFileSync(join(root, "tsconfig.base.json"), "utf8"));
const program = ts.createProgram(
  folders.map(entryOf),
  ts.convertCompilerOptionsFromJson(compilerOptions, root).options,
);
const checker = program.getTypeChecker();

test.each(folders)("every export of %s has a doc comment", (folder) => {
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entryOf(folder))));
  const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const bare = exported.filter((symbol) => original(symbol).getDocumentationComment(checker).length === 0);
  expect(exported).not.toEqual([]);
  expect(bare.map(({ name }) => name)).toEqual([]);
});
