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
  - fast-check
  - tsdown
  - typescript
  - vitest

overrides:
  # 0.3.1 is wrong from shape 1,000 up; special.test.ts holds the value that shows it.
  "@stdlib/math-base-special-gammainc": 0.2.2

savePrefix: ""
