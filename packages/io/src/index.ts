export { FileFault, type FileFaultCode } from "./fault.ts";
export { readJson } from "./json.ts";
export { printable } from "./printable.ts";
export { type ByteSource, blobSource, bytesSource } from "./source.ts";
export { openTable, type ReadContext } from "./table.ts";
export { csvText } from "./write/csv.ts";
