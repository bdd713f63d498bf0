export { writeFileSafely } from "./output.ts";
export { showProgress } from "./progress.ts";
export { openResults, type Results } from "./results.ts";
export { openSource } from "./source.ts";
