export * from "./family.ts";
export * from "./normal.ts";
export * from "./uniform.ts";
