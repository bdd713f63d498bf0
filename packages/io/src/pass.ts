import { type Batch, isFault, type Task, type Workers } from "@densitas/schemas";
import { batchOf, type Order } from "./batch.ts";
import type { Grid, PassedLine } from "./grid.ts";
import type { Part } from "./reader.ts";
import { survey, type Tally } from "./survey.ts";
import { type Piece, parsePiece } from "./text/parse.ts";

/** What was made of one grid. */
interface Outcome<Result> {
  readonly result: Result;
  readonly size: number;
  readonly lineCount: number;
  readonly passed: readonly PassedLine[];
}

/** Work on a grid, which for a piece of text is a task that includes the parsing. */
interface GridTask<Settings, Result> extends Task<{ piece: Piece; settings: Settings }, Outcome<Result>> {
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
  return { name, onGrid, run: ({ piece, settings }) => onGrid(parsePiece(piece), settings) };
}

/** Tallies the columns of a piece. */
export const surveyTask: GridTask<readonly string[], Tally[]> = /* @__PURE__ */ gridTask("io.survey", survey);
/** Reads a piece as a batch. */
export const batchTask: GridTask<Order, Batch> = /* @__PURE__ */ gridTask("io.batch", batchOf);

/** One pass over a file: the task's outcome for each part, in order, with the number of lines before that part. */
export async function* pass<Settings, Result>(
  parts: AsyncIterable<Part>,
  task: GridTask<Settings, Result>,
  settings: Settings,
  workers: Workers | undefined,
): AsyncGenerator<Outcome<Result> & { linesBefore: number; share: number }> {
  const waiting: { part: Part; started?: Promise<Outcome<Result>> }[] = [];
  let linesBefore = 0;
  async function* finish(keep: number): AsyncGenerator<Outcome<Result> & { linesBefore: number; share: number }> {
    for (const { part, started } of waiting.splice(0, Math.max(0, waiting.length - keep))) {
      let outcome: Outcome<Result>;
      try {
        outcome =
          "grid" in part
            ? task.onGrid(part.grid, settings)
            : await (started ?? task.run({ piece: part.piece, settings }));
      } catch (error) {
        // Only now is the piece's place in the file known. Parsed again from there, its fault names the right line.
        if (isFault(error) && "piece" in part) task.onGrid(parsePiece(part.piece, linesBefore), settings);
        waiting.length = 0;
        throw error;
      }
      yield { ...outcome, linesBefore, share: part.share };
      linesBefore += outcome.lineCount;
    }
  }
  try {
    for await (const part of parts) {
      const started = "piece" in part ? workers?.run(task, { piece: part.piece, settings }) : undefined;
      started?.catch(() => {}); // Its fault is thrown in its turn, so that the first in the file comes first.
      waiting.push({ part, started });
      yield* finish(workers && started ? 2 * workers.size : 0);
    }
  } catch (error) {
    yield* finish(0);
    throw error;
  }
  yield* finish(0);
}
