#!/usr/bin/env node
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";

try {
  await (await createProgram(process.argv[2])).parseAsync();
} catch (error) {
  // Commander has said what was wrong already.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else process.exitCode = (await import("./failure.ts")).reportFailure(error);
}
