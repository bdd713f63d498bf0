// Behind every npm script: installs the pinned pnpm and the dependencies, builds, then does the task.
// It has no dependencies, so that a fresh clone needs only Node and npm.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const [task, ...rest] = process.argv.slice(2);
const root = fileURLToPath(new URL("..", import.meta.url));
const tools = join(root, ".tools");
const manifestOf = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
const { packageManager } = manifestOf(".");

// Settings of the calling npm (-s, -g, --prefix) would silence or misdirect the installs below.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(path|npm_config_(loglevel|global|prefix|local_prefix|dry_run))$/i.test(name),
);
const env = {
  ...Object.fromEntries(inherited),
  PATH: [join(tools, "node_modules", ".bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

/** Runs a program, and ends this one if it fails. Set-up writes to standard error, to keep results clean. */
function run(program, args, options = { stdio: ["ignore", 2, 2] }) {
  const shell = process.platform === "win32" && program !== process.execPath;
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: root, env, shell, ...options });
  if (status === 0) return;
  for (const text of [stdout, stderr, error && `${error.message}\n`]) if (text) process.stderr.write(text);
  process.exit(status ?? 1);
}

/** Does the work unless the stamp file shows that it was done for this very state. */
function once(stamp, state, work) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === state) return false;
  work();
  writeFileSync(stamp, state);
  return true;
}

function installPnpm() {
  once(join(tools, "installed"), packageManager, () =>
    run("npm", ["install", "--prefix", ".tools", "--no-save", "--no-audit", "--no-fund", packageManager]),
  );
}

/** Installs the dependencies, unless they match the lockfile already. Tells whether it did. */
function install() {
  installPnpm();
  return once(join(root, "node_modules", ".installed"), readFileSync(join(root, "pnpm-lock.yaml"), "utf8"), () =>
    run("pnpm", ["install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"]),
  );
}

/** Builds these turbo tasks, and what they need. */
function build(...targets) {
  if (install()) console.error("Building…");
  run("turbo", ["run", ...targets, "--output-logs=errors-only"], { stdio: "pipe" });
}

const attached = { stdio: "inherit" };
const tasks = {
  build() {
    build("build");
  },
  start() {
    build("densitas#bundle", ...(rest[0] === "web" ? ["densitas#site"] : []));
    run(process.execPath, [join(root, "apps/cli/dist/main.js"), ...rest], { ...attached, cwd: process.env.INIT_CWD });
  },
  test() {
    build("build");
    run("biome", ["check", "--error-on-warnings"], attached);
    run("turbo", ["run", "typecheck", "--output-logs=errors-only"], attached);
    run("vitest", ["run", ...rest], attached);
  },
  bench() {
    build("build");
    run("pnpm", ["--filter", "@densitas/bench", "bundle"], { stdio: "pipe" });
    run(process.execPath, ["--expose-gc", join(root, "bench/dist/main.js"), ...rest], attached);
  },
  changeset() {
    // Outputs restored from the cache may lie beside older ones, so a release is built afresh.
    if (rest[0] === "publish") build("build", "--force");
    else install();
    run("changeset", rest, attached);
    // The root stands for the command in an install from git, but changesets passes over it.
    const manifest = { ...manifestOf("."), version: manifestOf("apps/cli").version };
    writeFileSync(join(root, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  },
  pnpm() {
    installPnpm();
    run("pnpm", rest, attached);
  },
  prepare() {
    if (!process.env.npm_config_user_agent?.startsWith("pnpm")) build("densitas#build");
  },
};
tasks[task]();
