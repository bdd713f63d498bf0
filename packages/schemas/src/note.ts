import * as z from "zod/mini";

/** Something the user should know about a result: a repair, a skipped row, a choice made for them. */
export const noteSchema = z.object({ code: z.string(), message: z.string() });
/** Something the user should know about a result. The code is stable; the message is for people. */
export type Note = z.infer<typeof noteSchema>;
