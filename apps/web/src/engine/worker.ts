// The one script of every worker, so that the browser fetches the engine once: for the page's threads and for their pools.
import { expose } from "comlink";
import { ENGINE_THREAD } from "./requests.ts";
import type { Serve } from "./services.ts";

if (self.name === ENGINE_THREAD)
  expose(async (...call: Parameters<Serve>) => (await import("./services.ts")).serve(...call));
else void import("./pool-worker.ts");
