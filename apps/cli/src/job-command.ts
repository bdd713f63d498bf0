import { parseArgs } from "node:util";
import { builtInCatalog, type Catalog, modelsFor } from "@densitas/engine";
import type { JobInput, Command as JobName } from "@densitas/schemas";
import type { Command, OptionValues } from "commander";
import { execute, readJsonFile } from "./execute.ts";
import { type Named, refuseClashes } from "./files/clashes.ts";
import { extending, OPTION_GROUPS, type OptionGroup } from "./options.ts";

/** Flags whose key in the job is a plural. */
const JOB_KEYS: Record<string, string> = { column: "columns", quantile: "quantiles" };

function modelHelp(catalog: Catalog, use: "density" | "classifier"): string {
  const entries = modelsFor(catalog, use).filter(({ name }) => name !== "auto");
  const auto =
    use === "density" ? "the best of those that apply, by BIC" : "a blend, chosen and tempered on held-out rows";
  const lines = [{ name: "auto", description: auto }, ...entries].map(
    ({ name, description }) => `  ${name.padEnd(20)} ${description}`,
  );
  return `\nModels:\n${lines.join("\n")}`;
}

/** The job that a parsed command line asks for. */
async function jobOf(name: JobName, command: Command, groups: readonly OptionGroup[]): Promise<JobInput> {
  const given = (into: OptionGroup["into"]): Record<string, unknown> => {
    const keys = groups
      .filter((group) => group.into === into)
      .flatMap(({ options }) => options.map((option) => option.attributeName()));
    const set = keys.filter((key) => command.getOptionValueSource(key) === "cli");
    return Object.fromEntries(set.map((key) => [JOB_KEYS[key] ?? key, command.getOptionValue(key)]));
  };
  const job: Record<string, unknown> = { command: name, ...given("job") };
  for (const [index, argument] of command.registeredArguments.entries())
    job[argument.name()] = command.processedArgs[index];
  const [settings, read] = [given("settings"), given("read")];
  if (typeof settings.prior === "string") settings.prior = await readJsonFile(settings.prior);
  if (Object.keys(settings).length > 0) job.settings = settings;
  if (Object.keys(read).length > 0) job.read = read;
  return job as JobInput;
}

/** Plugins are read ahead of the other options, because the help lists their models. */
function pluginPaths(): string[] {
  const { plugin = [] } = parseArgs({ strict: false, options: { plugin: { type: "string", multiple: true } } }).values;
  return plugin.filter((path) => typeof path === "string");
}

async function commandCatalog(): Promise<Catalog> {
  const paths = pluginPaths();
  return paths.length > 0 ? (await import("./plugins.ts")).withPluginFiles(paths, builtInCatalog()) : builtInCatalog();
}

/** Refuses a command line that would write over what it reads. Only `update` and `merge` may replace a model. */
function checkFiles(job: JobInput, { out, plot, report, costs, prior }: OptionValues): void {
  const { data, model } = job as { data?: string; model?: string };
  const inputs: Named[] = [
    ["the data", data],
    ["the model", job.command === "update" ? undefined : model],
    ["the cost table", costs],
    ["the prior", typeof prior === "string" ? prior : undefined],
    ...pluginPaths().map((path): Named => ["a plugin", path]),
  ];
  refuseClashes(inputs, Object.entries({ "--out": out, "--plot": plot, "--report": report }));
}

/** Gives a command its options, its help and its action. */
export async function defineJobCommand(command: Command, name: JobName): Promise<void> {
  const catalog = await commandCatalog();
  const groups = [...OPTION_GROUPS[name](), extending()];
  for (const { heading, options } of groups) for (const option of options) command.addOption(option.helpGroup(heading));
  if (name === "fit" || name === "train")
    command.addHelpText("after", () => modelHelp(catalog, name === "fit" ? "density" : "classifier"));
  command.action(async () => {
    const job = await jobOf(name, command, groups);
    checkFiles(job, command.opts());
    await execute(job, command.opts(), catalog);
  });
}
