import { MAX_CODES } from "../../../claims/kinds/values.js";
import { has } from "../../../claims/text.js";
import { showLiteral } from "../../../sql/quoting.js";
import type { Statement, StatementKind } from "../statement.js";
import { listsOf } from "../value-lists.js";
import { isMentioned, unlisted } from "./listed.js";

/** Sentences that explained all of a column's codes when they were approved are a list, though they do not look like one. */
export const explained: StatementKind = (sentence, { approved, text, table, column, values }) => {
  const claim = approved.flatMap((own) => (own.claim.kind === "values" ? own.claim : [])).at(-1);
  const isLast = sentence.end === text.trimEnd().length;
  if (!column || !claim || !isLast || claim.stored.length < Math.max(claim.distinct, 2)) return [];
  if (listsOf(text).length > 0 || !claim.stored.every((value) => isMentioned(value, text))) return [];
  const ref = { table: table.name, column: column.name };
  const hold: Statement["hold"] = async ({ from }) => {
    const stored = await values.of(table, column.name, from);
    if (!Array.isArray(stored)) return undefined;
    const successors = claim.stored.flatMap((old) =>
      has(stored, old) ? [] : (values.successor(ref, old, stored)?.value ?? []),
    );
    const fresh = stored.filter((value) => !isMentioned(value, text) && !successors.includes(value));
    if (fresh.length === 0 || fresh.length > MAX_CODES) return undefined;
    const unexplained = { kind: "values", ...ref, stored: fresh, distinct: fresh.length, needed: [] } as const;
    return {
      evidence: unlisted(column.name, fresh, stored),
      found: fresh.map(showLiteral).sort().join(),
      edits: [],
      inDoubt: true,
      unexplained,
    };
  };
  return [{ at: { start: sentence.start, end: sentence.end }, hold }];
};
