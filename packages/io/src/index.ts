export { FileFault, type FileFaultCode } from "./fault.ts";
export { readJson } from "./json.ts";
export { textsOf } from "./packed.ts";
export { printable } from "./printable.ts";
export { type ByteSource, blobSource, bytesSource } from "./source.ts";
export { openTable, type ReadContext } from "./table.ts";
export { ioTasks } from "./tasks.ts";
export { csvText } from "./write/csv.ts";
export { csvTask, jsonTask } from "./write/task.ts";
