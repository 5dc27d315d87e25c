import { z } from "zod";

// Avro's JSON form wraps an optional value in its type: {"string": "..."}.
export const text = z.union([z.string(), z.object({ string: z.string() }).transform(({ string }) => string)]).catch("");
export const listOf = <T>(item: z.ZodType<T>) => z.array(item).catch([]);
export const part = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => value ?? {}, z.object(shape));
