import type { Command as JobName } from "@densitas/schemas";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { COMMANDS } from "./commands.ts";
import { port } from "./values.ts";

function examples(lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  densitas ${line}`).join("\n")}`;
}

/** The command line. The engine loads only when the first word names a command, so that `--help` is quick. */
export async function createProgram(first: string | undefined): Promise<Command> {
  const program = new Command("densitas")
    .description("What distribution do these measurements follow, and which class does a new one belong to?")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "densitas:")) })
    .addHelpText(
      "after",
      examples([COMMANDS.fit.examples[0], COMMANDS.train.examples[0], COMMANDS.predict.examples[0], "fit --help"]),
    );
  for (const [name, outline] of Object.entries(COMMANDS)) {
    const command = program.command(name).arguments(outline.arguments).description(outline.summary);
    if (first === name || first === "help")
      await (await import("./job-command.ts")).defineJobCommand(command, name as JobName);
    command.addHelpText("after", examples(outline.examples));
  }
  program
    .command("web")
    .description("serve the web app on this machine")
    .option("--port <n>", "the port; by default any free one", port)
    .option("--no-open", "do not open a browser")
    .action(async (options) => (await import("./web.ts")).serveWeb({ port: 0, ...options }));
  return program;
}
