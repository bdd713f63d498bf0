/** One megabyte, in bytes. */
export const megabyte = 2 ** 20;

/** What the reader accepts. Input past a limit is refused before memory is spent on it. */
export const limits = {
  columns: 20_000,
  /** Bytes in one row of text, or one JSON record. */
  rowBytes: 16 * megabyte,
  /** Distinct values in a column of type `category`. */
  categories: 10_000,
  /** A packed file may always unpack to this many bytes, and beyond that to `packingRatio` times its size. */
  unpackedBytes: 256 * megabyte,
  packingRatio: 100,
  /** Bytes in an unpacked workbook, which is held in memory. */
  workbookBytes: 400 * megabyte,
  /** Cells in a workbook, or in one row group of a Parquet file. */
  cellsAtOnce: 50_000_000,
  /** Bytes in a JSON file that is read whole, such as a model. */
  jsonBytes: 256 * megabyte,
  jsonDepth: 64,
} as const;

/** How many bytes a packed file of this size may unpack to. */
export const unpackedLimit = (size: number): number => Math.max(limits.unpackedBytes, limits.packingRatio * size);
