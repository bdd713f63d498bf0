import { DensitasError, type ErrorCode } from "@densitas/core";
import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";

/** Checks a value's shape. The error gives the first fault, after the words that `place` finds for its path. */
export function validate<Value>(
  schema: z.ZodMiniType<Value>,
  value: unknown,
  code: ErrorCode,
  place: (path: string[]) => string,
): Value {
  const result = z.safeParse(schema, value, { error: english().localeError });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const keys = path.map(String);
  const option = code === "invalid-option" ? keys.find((key) => key !== "settings" && key !== "read") : undefined;
  throw new DensitasError(code, `${place(keys)}: ${message[0].toLowerCase()}${message.slice(1)}`, { option });
}
