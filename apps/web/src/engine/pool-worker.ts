import { engineTasks } from "@densitas/engine";
import { ioTasks } from "@densitas/io";
import { serveTasks } from "@densitas/workers";

await serveTasks([...ioTasks, ...engineTasks]);
