import { z } from "zod";
import { answerFields } from "./agent.js";
import { fewAssumptions } from "./bounded.js";

/** What an agent of the user's own says, in a reply or in a file of answers. */
export const replyFields = answerFields.extend({
  assumptions: fewAssumptions,
  context: z
    .string()
    .nullish()
    .transform((text) => text ?? undefined),
});
