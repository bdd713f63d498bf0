import { parseArgs } from "node:util";
import { builtInCatalog, type Catalog, modelsFor } from "@densitas/engine";
import type { JobInput, Command as JobName } from "@densitas/schemas";
import type { Command } from "commander";
import { execute, readJsonFile } from "./execute.ts";
import { type Named, refuseClashes } from "./files/clashes.ts";
import { extending, OPTION_GROUPS, type OptionGroup } from "./options.ts";

/** Flags whose key in the job is a plural. */
const JOB_KEYS: Record<string, string> = { column: "columns", quantile: "quantiles" };

const [DATA, MODEL] = ["the data", "the model"];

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

/** Refuses a command line that would write over what it reads. Only a model may give way to its updated self. */
function checkFiles(name: JobName, command: Command): void {
  const { out, plot, report, costs, prior, plugin = [] } = command.opts();
  const given = command.registeredArguments.flatMap((argument, index) =>
    [command.processedArgs[index]].flat().map((path): Named => [argument.name() === "data" ? DATA : MODEL, path]),
  );
  const inputs: Named[] = [
    ...given,
    ["the cost table", costs],
    ["the prior", typeof prior === "string" ? prior : undefined],
    ...plugin.map((path: string): Named => ["a plugin", path]),
  ];
  const outputs = Object.entries({ "--out": out, "--plot": plot, "--report": report });
  const renews = name === "update" || name === "merge";
  refuseClashes(
    inputs.filter(([role]) => !(renews && role === MODEL)),
    outputs,
  );
  if (renews) refuseClashes(given, outputs.slice(1));
}

/** Plugins are read ahead of the other options, because the help lists their models. */
async function commandCatalog(): Promise<Catalog> {
  const { plugin = [] } = parseArgs({ strict: false, options: { plugin: { type: "string", multiple: true } } }).values;
  const paths = plugin.filter((path) => typeof path === "string");
  return paths.length > 0 ? (await import("./plugins.ts")).withPluginFiles(paths, builtInCatalog()) : builtInCatalog();
}

/** Gives a command its options, its help and its action. */
export async function defineJobCommand(command: Command, name: JobName): Promise<void> {
  const catalog = await commandCatalog();
  const groups = [...OPTION_GROUPS[name](), extending()];
  for (const { heading, options } of groups) for (const option of options) command.addOption(option.helpGroup(heading));
  if (name === "fit" || name === "train")
    command.addHelpText("after", () => modelHelp(catalog, name === "fit" ? "density" : "classifier"));
  command.action(async () => {
    checkFiles(name, command);
    await execute(await jobOf(name, command, groups), command.opts(), catalog);
  });
}
