import { hexadecimal, type Kernels } from "./module.generated.ts";

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (size: { initial: number }) => Memory;
  Instance: new (module: object, imports: object) => { exports: object };
};

/** The most rows in a block. */
export const BLOCK_ROWS = 2048;
/** Bytes from one column of a block to the next, as in simd/lanes/block.ts. */
export const STRIDE = 2088 * 8;
const PAGE_BYTES = 65536;
/**
 * 16 MB, which cost nothing until they are touched. Growing memory detaches its buffer, and from the first such event V8
 * checks for that at every use of any typed array in the program. Much more would set off a full garbage collection.
 */
const FIRST_PAGES = 256;

/** The rows in a block of this many columns: long blocks need fewer calls, but must stay in the cache. */
export function blockRows(columns: number): number {
  return columns <= 24 ? BLOCK_ROWS : columns <= 48 ? BLOCK_ROWS / 2 : BLOCK_ROWS / 4;
}

function moduleBytes(hexadecimal: string): Uint8Array {
  const bytes = new Uint8Array(hexadecimal.length / 2);
  // The codes of 0 to 9 and of a to f, less 48, leave those digits as their remainders by 39.
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = 16 * ((hexadecimal.charCodeAt(2 * at) - 48) % 39) + ((hexadecimal.charCodeAt(2 * at + 1) - 48) % 39);
  }
  return bytes;
}

/**
 * The vector loops and their memory, handed out as a stack. Addresses are in bytes. No class of this folder has private
 * members: they would make the types of `densitas`, which holds a copy, incompatible with those of `@densitas/core`.
 */
export class Scratch<Loops = Kernels> {
  readonly kernels: Loops;
  /** All of the memory; address a is `numbers[a / 8]`. Read it anew after reserving, which may replace it. */
  numbers: Float64Array;
  top: number;
  readonly memory: Memory;

  /** Starts the module that these digits spell. */
  constructor(module: string) {
    this.memory = new WebAssembly.Memory({ initial: FIRST_PAGES });
    const imports = { env: { memory: this.memory } };
    this.kernels = new WebAssembly.Instance(new WebAssembly.Module(moduleBytes(module)), imports).exports as Loops;
    this.numbers = new Float64Array(this.memory.buffer);
    // The first pages hold the tables of the loops.
    this.top = 2 * PAGE_BYTES;
  }

  /** Room for `count` numbers, until the enclosing `withScratch` returns. */
  reserve(count: number): number {
    const address = this.spare((count * 8) / STRIDE);
    this.top += Math.ceil(count / 8) * 64;
    return address;
  }

  /** Room for a block of this many columns. */
  block(columns: number): number {
    return this.reserve((columns * STRIDE) / 8);
  }

  /** Room for a block until the next call on this object, so that many users share one place in the cache. */
  spare(columns: number): number {
    const lacking = this.top + (columns + 1) * STRIDE - this.numbers.length * 8;
    if (lacking > 0) {
      // Each growth is slow, so it takes more than is lacking.
      this.memory.grow(Math.ceil(lacking / PAGE_BYTES) + FIRST_PAGES);
      this.numbers = new Float64Array(this.memory.buffer);
    }
    return this.top;
  }

  /** Reserves room for the values and copies them in. */
  store(values: ArrayLike<number>): number {
    const address = this.reserve(values.length);
    this.numbers.set(values, address / 8);
    return address;
  }

  /** A view of `count` numbers, good until more is reserved. */
  view(address: number, count: number): Float64Array {
    return this.numbers.subarray(address / 8, address / 8 + count);
  }

  /** Sets the rows of a block's column, with their padding. */
  fill(address: number, rows: number, value: number): void {
    this.numbers.fill(value, address / 8, address / 8 + Math.ceil(rows / 8) * 8);
  }

  /** Copies one column of a block to another. */
  copy(from: number, rows: number, to: number): void {
    this.numbers.copyWithin(to / 8, from / 8, from / 8 + Math.ceil(rows / 8) * 8);
  }

  /** Copies rows of a column into a block's column, padded with zeros to a multiple of 8. */
  load(column: Float64Array, start: number, rows: number, address: number): void {
    const { numbers } = this;
    const at = address / 8;
    if (rows > 32) numbers.set(column.subarray(start, start + rows), at);
    else for (let row = 0; row < rows; row++) numbers[at + row] = column[start + row];
    for (let row = rows; row % 8 !== 0; row++) numbers[at + row] = 0;
  }

  /** Copies rows of the columns into a block. */
  loadBlock(columns: readonly Float64Array[], start: number, rows: number, block: number): void {
    for (let index = 0; index < columns.length; index++) this.load(columns[index], start, rows, block + index * STRIDE);
  }

  /** Copies a block's column out to rows of a column. */
  unload(address: number, rows: number, column: Float64Array, start: number): void {
    const { numbers } = this;
    const at = address / 8;
    if (rows > 32) column.set(numbers.subarray(at, at + rows), start);
    else for (let row = 0; row < rows; row++) column[start + row] = numbers[at + row];
  }

  /** Copies the columns into one block, a stretch of rows at a time, and visits each. */
  eachBlock(columns: readonly Float64Array[], visit: (block: number, rows: number, start: number) => void): void {
    const block = this.block(columns.length);
    const size = columns[0]?.length ?? 0;
    for (let start = 0, most = blockRows(columns.length); start < size; start += most) {
      const rows = Math.min(most, size - start);
      this.loadBlock(columns, start, rows, block);
      visit(block, rows, start);
    }
  }
}

let shared: Scratch | undefined;

/** Does the work with scratch memory, and then frees what it reserved. Calls may nest. */
export function withScratch<Result>(work: (scratch: Scratch) => Result): Result {
  shared ??= new Scratch(hexadecimal);
  const { top } = shared;
  try {
    return work(shared);
  } finally {
    shared.top = top;
  }
}
