import { z } from "zod";

const MAX_ASSUMPTIONS = 50;

/** What an agent says, in a reply or in a file of answers. */
export const replyFields = z.object({
  sql: z.string().nullable(),
  confidence: z.number().min(0).max(1).nullable().default(null),
  assumptions: z
    .unknown()
    // A list is cut before it is checked, since each bad item costs far more to report than to send.
    .transform((given) => (Array.isArray(given) ? given.slice(0, MAX_ASSUMPTIONS) : given))
    .pipe(z.union([z.array(z.string()), z.string()]).nullable())
    .transform((texts) => [texts ?? []].flat().filter((text) => text.trim() !== ""))
    .default([]),
  context: z
    .string()
    .nullish()
    .transform((text) => text ?? undefined),
});

/** The reply with `sql` as null where it asks back in place of a query. Beside a query, `clarify` is not read. */
export function askingBack(given: object): object {
  const { clarify, ...reply }: { clarify?: unknown; sql?: unknown } = given;
  const hasSql = typeof reply.sql === "string" && reply.sql.trim() !== "";
  return typeof clarify === "string" && clarify.trim() !== "" && !hasSql
    ? { ...reply, sql: null, clarify: clarify.trim() }
    : reply;
}
