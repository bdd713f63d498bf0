import { type Batch, isFault, type Progress, type Task, type Workers } from "@densitas/schemas";
import { batchOf, type Order } from "./batch.ts";
import type { Grid, PassedLine } from "./grid.ts";
import type { Part } from "./reader.ts";
import { survey, type Tally } from "./survey.ts";
import { type Piece, parsePiece } from "./text/parse.ts";

/** What a long read may use. */
export interface ReadContext {
  readonly workers?: Workers;
  onProgress?(progress: Progress): void;
}

/** What was made of one grid. */
interface Outcome<Result> {
  readonly result: Result;
  readonly size: number;
  readonly lineCount: number;
  readonly passed: readonly PassedLine[];
}

/** A piece's buffer on its way back, with the outcome unless the piece holds a fault. */
interface Returned<Result> {
  readonly buffer: ArrayBufferLike;
  readonly outcome?: Outcome<Result>;
}

/** Work on a grid, which for a piece of text is a task that includes the parsing. */
interface GridTask<Settings, Result> extends Task<{ piece: Piece; settings: Settings }, Returned<Result>> {
  onGrid(grid: Grid, settings: Settings): Outcome<Result>;
}

function gridTask<Settings, Result>(
  name: string,
  work: (grid: Grid, settings: Settings) => Result,
): GridTask<Settings, Result> {
  const onGrid = (grid: Grid, settings: Settings): Outcome<Result> => {
    const { size, lineCount, passed } = grid;
    return { result: work(grid, settings), size, lineCount, passed };
  };
  return {
    name,
    onGrid,
    run({ piece, settings }) {
      const { buffer } = piece.bytes;
      try {
        return { buffer, outcome: onGrid(parsePiece(piece), settings) };
      } catch (error) {
        if (isFault(error)) return { buffer };
        throw error;
      }
    },
  };
}

/** Tallies the columns of a piece. */
export const surveyTask: GridTask<readonly string[], Tally[]> = /* @__PURE__ */ gridTask("io.survey", survey);
/** Reads a piece as a batch. */
export const batchTask: GridTask<Order, Batch> = /* @__PURE__ */ gridTask("io.batch", batchOf);

/** More would not be faster, since one thread reads the file and takes the batches, and each costs memory. */
const piecesAhead = 4;

type Placed<Result> = Outcome<Result> & { readonly linesBefore: number; readonly share: number };

/** One pass over a file: the task's outcome for each part, in order, with the number of lines before that part. */
export async function* pass<Settings, Result>(
  parts: AsyncIterable<Part>,
  task: GridTask<Settings, Result>,
  settings: Settings,
  workers: Workers | undefined,
): AsyncGenerator<Placed<Result>> {
  let linesBefore = 0;

  /** Starts on a part, and gives the step that finishes it once the parts before it are done. */
  function start(part: Part): () => Promise<Outcome<Result>> {
    if ("grid" in part) return async () => task.onGrid(part.grid, settings);
    const { piece } = part;
    const { length, buffer } = piece.bytes;
    const started = workers?.run(task, { piece, settings }, [buffer]);
    started?.catch(() => {}); // It is awaited in its turn.
    return async () => {
      const { buffer, outcome } = await (started ?? task.run({ piece, settings }));
      // Only now is the piece's place in the file known. Parsed again from there, its fault names the right line.
      if (!outcome)
        return task.onGrid(parsePiece({ ...piece, bytes: new Uint8Array(buffer, 0, length) }, linesBefore), settings);
      part.release(buffer);
      return outcome;
    };
  }

  const waiting: { share: number; finish(): Promise<Outcome<Result>> }[] = [];
  async function* drain(keep: number): AsyncGenerator<Placed<Result>> {
    while (waiting.length > keep) {
      // If this part holds a fault, the later ones are forgotten, so that theirs cannot replace it.
      const [{ share, finish }, ...later] = waiting.splice(0);
      const outcome = await finish();
      waiting.push(...later);
      yield { ...outcome, linesBefore, share };
      linesBefore += outcome.lineCount;
    }
  }

  try {
    for await (const part of parts) {
      waiting.push({ share: part.share, finish: start(part) });
      yield* drain(workers && "piece" in part ? piecesAhead : 0);
    }
  } catch (error) {
    // A fault in a part that is still waiting comes earlier in the file.
    yield* drain(0);
    throw error;
  }
  yield* drain(0);
}
