import { kindOf } from "../../../claims/claim.js";
import type { Outcome, StatementKind } from "../statement.js";

/** An approved claim, by its own queries, for as long as its words stand. It is taken up at the first of its sentences. */
export const approved: StatementKind = (sentence, passage) =>
  passage.approved.flatMap(({ claim, words }) => {
    const { survey, text } = passage;
    const kind = kindOf(claim);
    const said = [kind.say(claim, ""), words].find((own) => own && text.includes(own)) ?? "";
    const at = { start: text.indexOf(said), end: text.indexOf(said) + said.length };
    const queries = [kind.check?.(claim, survey.quote) ?? [], kind.recheck?.(claim, survey.quote) ?? []].flat();
    const { refuted } = kind;
    if (!said || !refuted || queries.length === 0 || at.start < sentence.start || at.start >= sentence.end) return [];
    const hold = async (): Promise<Outcome> => {
      for (const query of queries) {
        const counted = await survey.counts(query);
        if ("problem" in counted) {
          const evidence = [`Its SQL fails on today's data: ${counted.problem}`];
          return counted.isInvalid ? { evidence, found: "fails", edits: [], inDoubt: true } : counted;
        }
        if (counted[0] !== 0) continue;
        const edits = refuted.misleads ? [{ ...at, text: "" }] : [];
        return { evidence: [refuted.evidence], found: claim.kind, edits, inDoubt: !refuted.misleads };
      }
      return "true";
    };
    return { at, table: claim.table, readsAll: true, hold };
  });
