export { chartFile, type DrawOptions, drawChart } from "./draw.ts";
export { reportPage } from "./page.ts";
export { colorOf } from "./style.ts";
