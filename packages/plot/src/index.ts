export { chartFile, type DrawOptions, drawChart } from "./draw.ts";
export { colorOf } from "./style.ts";
