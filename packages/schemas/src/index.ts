export * from "./fault.ts";
export * from "./note.ts";
export * from "./table.ts";
export * from "./task.ts";
