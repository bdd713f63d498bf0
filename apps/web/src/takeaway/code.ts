import { flagOf, type JobInput } from "@densitas/schemas";
import { type UserFile, userFile } from "../engine/requests.ts";

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function optionText(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  const pairs = Array.isArray(value)
    ? value.map((item) => (typeof item === "object" ? Object.values(item) : [item]))
    : Object.entries(value);
  return pairs.map((pair) => pair.join("=").replaceAll(",", "\\,")).join(",");
}

/** The command that does the same as this job. A prior with lists in it has to come from a file. */
export function commandLine(job: JobInput): { line: string; priorFile?: UserFile } {
  const prior = ("settings" in job && job.settings?.prior) || {};
  const priorFile = Object.values(prior).some((value) => typeof value === "object")
    ? userFile("prior.json", JSON.stringify(prior))
    : undefined;
  const { command, model, data, settings, read, ...rest } = job as Record<string, unknown>;
  const options = Object.entries({
    ...rest,
    ...(settings as object),
    ...(read as object),
    ...(priorFile && { prior: priorFile.name }),
  }).flatMap(([key, value]) => {
    if (value === undefined || (key === "model" && value === "auto") || (Array.isArray(value) && value.length === 0))
      return [];
    if (typeof value === "boolean") return [value ? flagOf(key) : flagOf(key).replace("--", "--no-")];
    const text = optionText(value);
    return text.startsWith("-") ? [`${flagOf(key)}=${text}`] : [flagOf(key), text];
  });
  const paths = [model, data].filter((path) => typeof path === "string").map((path) => path.replace(/^-/, "./-"));
  return { line: ["densitas", String(command), ...paths, ...options].map(shellWord).join(" "), priorFile };
}

/** A Node program that does the same as this job. */
export function program(job: JobInput): string {
  const text = JSON.stringify(
    job,
    (key, value) => (key === "read" && Object.keys(value).length === 0 ? undefined : value),
    2,
  );
  return `import { readFile } from "node:fs/promises";
import { builtInCatalog, runJob } from "@densitas/engine";
import { bytesSource, openTable, readJson } from "@densitas/io";

const source = async (name: string) => bytesSource(name, await readFile(name));
const { report } = await runJob(${text.replace(/^( *)"(\w+)":/gm, "$1$2:")}, {
  catalog: builtInCatalog(),
  openTable: async (name, options) => openTable(await source(name), options),
  readJson: async (name) => readJson(await source(name)),
  emit: async () => {},
});
console.log(JSON.stringify(report, null, 2));
`;
}
