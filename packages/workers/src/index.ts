export { type Pool, type PoolOptions, workerPool } from "./pool.ts";
export { serveTasks } from "./serve.ts";
