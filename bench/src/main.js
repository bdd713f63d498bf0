import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { Bench } from "./bench.ts";
import { comparisonTable, figureTable, overallLine } from "./tables.ts";
const { values, positionals } = parseArgs({
    options: { only: { type: "string", default: "" }, quick: { type: "boolean", default: false } },
    allowPositionals: true,
});
const folder = new URL("suites/", import.meta.url);
const all = readdirSync(folder).map((file) => file.replace(/\.js$/, ""));
const unknown = positionals.find((name) => !all.includes(name));
if (unknown) {
    console.error(`There is no suite "${unknown}", only ${all.join(", ")}.`);
    process.exit(2);
}
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}\n`);
const rows = [];
for (const name of positionals.length > 0 ? positionals : all) {
    const bench = new Bench(new RegExp(values.only, "i"), values.quick);
    const { suite } = await import(new URL(`${name}.js`, folder).href);
    await suite(bench).finally(() => bench.close());
    const tables = comparisonTable(bench.rows) + figureTable(bench.figures);
    if (tables)
        process.stdout.write(`### ${name}\n\n${tables}`);
    rows.push(...bench.rows);
}
console.log(overallLine(rows));
if (rows.some(({ disagreements }) => disagreements.length > 0))
    process.exitCode = 1;
