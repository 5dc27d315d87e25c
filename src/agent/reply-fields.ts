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
