import type { Sample } from "../data/sample.ts";
import { BLOCK_ROWS, Scratch, STRIDE } from "../vector/scratch.ts";
import { hexadecimal, type Kernels } from "./module.generated.ts";

/** Squared distances this close, in proportion, are a tie: rounding must not decide who votes. */
export const TIE = 1e-9;

/** Points to search among. */
export interface Points extends Pick<Sample, "columns" | "size" | "weights"> {
  /** What the difference along each column is multiplied by. */
  readonly scales: Float64Array;
}

/** Searches for the neighbours of the rows of one block. */
export interface Search {
  /** Finds the nearest points that weigh k, ties included, and gives the squared distance of the farthest. Rows must come in order. */
  find(row: number, k: number): number;
  /** How many points were found, in no order. */
  count(): number;
  readonly points: Int32Array;
  readonly distances: Float64Array;
}

/** Takes these columns of a block as the queries; any further coordinate is 0. The search holds until the next call on any index. */
export type Index = (numbers: Float64Array, input: number, rows: number, columns: readonly number[]) => Search;

/** A search that is ready in memory. */
interface Occupant extends Search {
  readonly queries: number;
  /** Keeps a copy of the arranged points, before another takes their place. */
  leave(): void;
}

/** An index has a memory of its own and stays there until another is used, so that one record costs no copy of all the points. */
let home: { readonly scratch: Scratch<Kernels>; readonly base: number; occupant?: Occupant } | undefined;

/** Where the points go, how to arrange them, and how to search. */
interface Method {
  readonly rows: number;
  /** The end of what must be kept. */
  readonly end: number;
  build(): void;
  find(query: number, row: number, k: number): number;
}

/** Rows that are laid out at a time, while they are in the cache. */
const TILE_ROWS = 256;

/** Writes a stretch of one column into rows of this width. */
function spread(
  values: Float64Array,
  start: number,
  end: number,
  rows: Float64Array,
  column: number,
  width: number,
): void {
  for (let row = start, at = start * width + column; row < end; row++, at += width) rows[at] = values[row];
}

function tree(scratch: Scratch<Kernels>, { columns, size }: Points): Method {
  const [{ kernels }, width] = [scratch, columns.length];
  const [nodes, order] = [scratch.reserve(Math.ceil(size / 2) + 8), scratch.reserve(Math.ceil(size / 2) + 4)];
  const cells = scratch.reserve((size + 4) * width);
  kernels.useTree(nodes, order, cells, scratch.store(new Float64Array(width)));
  return {
    rows: cells,
    end: scratch.top,
    build() {
      kernels.buildTree();
      // The points are written again in their order, in groups of four. NaN pads the last group: it is within no bound.
      const [points, target] = [
        new Int32Array(scratch.numbers.buffer, order, size),
        scratch.view(cells, (size + 4) * width),
      ];
      target.fill(Number.NaN, (size & ~3) * width);
      columns.forEach((values, column) => {
        for (let at = 0; at < size; at++) target[(at & ~3) * width + 4 * column + (at & 3)] = values[points[at]];
      });
    },
    find: (query, _row, k) => kernels.searchTree(query, k),
  };
}

function scan(scratch: Scratch<Kernels>, size: number, width: number, { centre, reach }: Extent): Method {
  const { kernels } = scratch;
  const [rows, rounded] = [scratch.reserve(size * width), scratch.reserve(Math.ceil(size / 8) * (2 * width + 4))];
  const end = scratch.top;
  kernels.useScan(
    rows,
    rounded,
    scratch.store(centre),
    reach,
    scratch.reserve(width + 2),
    scratch.reserve(2 * size + 16),
  );
  return {
    rows,
    end,
    build: () => kernels.buildScan(),
    find(query, row, k) {
      const lane = row % 4;
      if (lane === 0) kernels.measureRoughly(query);
      return kernels.searchScan(query, lane, k);
    },
  };
}

interface Extent {
  readonly centre: Float64Array;
  readonly reach: number;
}

/** Where nearly all the points lie, judged from a few, so that no outlier coarsens the rounding. */
function extentOf({ columns, size, scales }: Points, width: number): Extent {
  const centre = new Float64Array(width);
  const count = Math.min(size, 101);
  const spans = columns.map((values, column) => {
    const some = new Float64Array(count).map((_, at) => values[Math.floor((at * size) / count)]).sort();
    centre[column] = some[count >> 1];
    return (some[Math.floor(0.98 * count)] - some[Math.floor(0.02 * count)]) * scales[column];
  });
  return { centre, reach: 2 * Math.max(...spans) || 8 };
}

/** Whether a tree is quicker than a scan: it prunes only with some 2ᵈ points for each neighbour. */
export function suitsTree(size: number, dimension: number, k: number): boolean {
  return dimension <= 3 || size > 2 ** dimension * 20 * (k + 10) ** 0.7;
}

/** Arranges points for searching: in a k-d tree, or for a scan of them all. */
export function indexOf(points: Points, inTree: boolean): Index {
  const { columns, size, weights, scales } = points;
  const width = inTree ? scales.length : scales.length + (scales.length % 2);
  const extent = inTree ? undefined : extentOf(points, width);
  let image: Float64Array | undefined;
  let search: Occupant | undefined;

  const moveIn = (scratch: Scratch<Kernels>, base: number): Occupant => {
    const { kernels } = scratch;
    scratch.top = base;
    const [queries, distances, found] = [(BLOCK_ROWS + 4) * width, size + 8, Math.ceil(size / 2) + 4].map((count) =>
      scratch.reserve(count),
    );
    kernels.useNeighbors(
      size,
      width,
      scratch.store([...scales, 0]),
      weights ? scratch.store(weights) : 0,
      distances,
      found,
      TIE,
    );
    const start = scratch.top;
    const method = extent ? scan(scratch, size, width, extent) : tree(scratch, points);
    const { numbers } = scratch;
    numbers.fill(0, queries / 8, distances / 8);
    if (image) numbers.set(image, start / 8);
    else {
      const target = scratch.view(method.rows, size * width);
      if (width > columns.length) target.fill(0);
      for (let start = 0; start < size; start += TILE_ROWS) {
        const end = Math.min(size, start + TILE_ROWS);
        for (let at = 0; at < columns.length; at++) spread(columns[at], start, end, target, at, width);
      }
      method.build();
    }
    return {
      queries,
      leave() {
        image ??= scratch.numbers.slice(start / 8, method.end / 8);
      },
      find: (row, k) => method.find(queries + 8 * row * width, row, k),
      count: kernels.neighborCount,
      points: new Int32Array(numbers.buffer, found, size),
      distances: scratch.view(distances, size),
    };
  };

  return (source, input, rows, used) => {
    if (!home) {
      const scratch = new Scratch<Kernels>(hexadecimal);
      home = { scratch, base: scratch.top };
    }
    if (!search || home.occupant !== search) {
      home.occupant?.leave();
      home.occupant = undefined;
      search = moveIn(home.scratch, home.base);
      home.occupant = search;
    }
    const queries = home.scratch.view(search.queries, rows * width);
    for (let at = 0; at < used.length; at++) {
      spread(source.subarray((input + used[at] * STRIDE) / 8), 0, rows, queries, at, width);
    }
    return search;
  };
}
