packages:
  - packages/*
  - apps/*
  - bench
  - tooling

# The root package is what npm installs from a git URL, so the shared tools live in tooling/
# and are hoisted to the root from there.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - "@types/node"
  - esbuild
  - fast-check
  - tsdown
  - typescript
  - vite
  - vitest

# The plugin runs in rolldown here, so rollup need not be installed.
packageExtensions:
  rollup-plugin-license:
    peerDependenciesMeta:
      rollup:
        optional: true

ignoredBuiltDependencies:
  - esbuild

savePrefix: ""
