import type { z } from "zod";
import { InputError } from "../../core/errors.js";

/** From JavaScript, a misspelt filter would otherwise stand for everything, and be paid for. */
export function checkedOptions<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [issue] = error.issues;
  const subject = issue?.path.length ? `The option "${issue.path.join(".")}" is` : "The options are";
  throw new InputError("usage", `${subject} not valid. ${issue?.message}.`);
}
