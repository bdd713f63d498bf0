import { statSync } from "node:fs";
import { resolve } from "node:path";
import { wrongCall } from "../failure.ts";

/** A file that a command reads or writes, and the words for its role. */
export type Named = readonly [role: string, path: string | undefined];

/** The same for every path that leads to one file. Undefined for devices and pipes, which hold nothing to lose. */
function identityOf(path: string | undefined): string | undefined {
  if (path === undefined || path === "-") return undefined;
  try {
    const found = statSync(path, { bigint: true });
    return found.isFile() ? `${found.dev} ${found.ino}` : undefined;
  } catch {
    return resolve(path);
  }
}

/** Refuses an output that would replace an input, or another output. */
export function refuseClashes(inputs: readonly Named[], outputs: readonly Named[]): void {
  const roles = new Map(inputs.map(([role, path]) => [identityOf(path === "-" ? "/dev/stdin" : path), role]));
  for (const [option, path] of outputs) {
    const identity = identityOf(path);
    const role = identity && roles.get(identity);
    if (role) throw wrongCall(`${option} ${path} would replace ${role}; give another name`);
    roles.set(identity, `the file of ${option}`);
  }
}
