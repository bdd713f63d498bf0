import { ioTasks } from "@densitas/io";
import { serveTasks } from "@densitas/workers";

// Most jobs use threads only to read and write, and the engine takes a tenth of a second to load.
await serveTasks(ioTasks, async () => {
  const { engineTasks } = await import("@densitas/engine");
  return engineTasks;
});
