import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";

/** Checks a value's shape. `errorOf` makes the error for its first fault, from the keys that lead there. */
export function validate<Value>(
  schema: z.ZodMiniType<Value>,
  value: unknown,
  errorOf: (path: string[], problem: string) => Error,
): Value {
  const result = z.safeParse(schema, value, { error: english().localeError });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw errorOf(path.map(String), `${message[0].toLowerCase()}${message.slice(1)}`);
}
