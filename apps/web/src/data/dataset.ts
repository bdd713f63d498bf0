import type { ReadOptions, TableColumn } from "@densitas/schemas";
import faithful from "../../../../examples/faithful.csv?raw";
import penguins from "../../../../examples/penguins.csv?raw";
import { type UserFile, userFile } from "../engine/requests.ts";

/** A table that has been opened, as the views need it. */
export interface Dataset {
  readonly file: UserFile;
  readonly read: ReadOptions;
  readonly columns: readonly TableColumn[];
}

export const EXAMPLES = {
  "penguins.csv": { text: penguins, credit: "Gorman, Williams and Fraser (2014), Palmer Station LTER" },
  "faithful.csv": { text: faithful, credit: "Azzalini and Bowman (1990), Härdle (1991)" },
};

export type Example = keyof typeof EXAMPLES;

/** The file that is open, and which example it is, if it is one. */
export interface Source {
  readonly file: UserFile;
  readonly example?: Example;
}

export function exampleSource(example: Example): Source {
  return { file: userFile(example, new Blob([EXAMPLES[example].text])), example };
}

/** The names of the columns of these types. */
export function columnsOf({ columns }: Dataset, ...types: readonly TableColumn["type"][]): string[] {
  return columns.filter(({ type }) => types.includes(type)).map(({ name }) => name);
}

/** A file's name without its endings. */
export function stem({ name }: UserFile): string {
  return name.replace(/(\.\w+)?(\.gz)?$/, "");
}
