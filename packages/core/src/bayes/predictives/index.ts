export * from "./beta-geometric.ts";
export * from "./lomax.ts";
export * from "./plateau.ts";
