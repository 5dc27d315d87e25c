import { targetOf } from "../../claims/claim.js";
import { warningOn } from "../../claims/passages.js";
import { targetName } from "../../core/names.js";
import type { Desk } from "./desk.js";
import type { Lead } from "./lead.js";

/** From the claims that people approved, and those that their own descriptions state plainly. */
export function fromClaims(desk: Desk): Lead[] {
  return desk.facts.stated.flatMap(({ claim, words, isApproved }) => {
    const { table, kind } = claim;
    if (!isApproved && warningOn(desk.facts.own, { table, column: null })) return [];
    const { term, ...target } = targetOf(claim);
    const where = term ? `the term "${term}"` : targetName(target);
    return (desk.askerOf(claim).ask?.(claim, desk) ?? []).map(({ about, word }) => ({
      key: [kind, where, about].join(" "),
      source: isApproved ? "claim" : "description",
      sort: kind,
      table,
      from: isApproved ? `what was approved for ${where}` : `the description of ${where}`,
      says: words,
      word,
    }));
  });
}
