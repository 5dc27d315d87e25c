import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { rowsSql } from "../rows.js";
import { hasName, hasValue } from "../text.js";

/** Which of two columns holds a kind of value. */
export interface HolderClaim extends ColumnRef {
  readonly kind: "holder";
  readonly examples: readonly Literal[];
  readonly notIn: string;
}

export const holder: ClaimKind<HolderClaim> = {
  lack: (claim) => `nothing in the catalog says which values ${targetName(claim)} holds`,
  say: ({ examples, notIn }) =>
    `Holds values such as ${list(examples.map(showLiteral))}. Look for such values here, not in ${notIn}.`,
  isStated: ({ examples, notIn }, passage) =>
    examples.some((value) => hasValue(passage, value)) ||
    /\b(such as|e\.g\.|for example|like),? ['"]/i.test(passage) ||
    (hasName(passage, notIn) && /\b(not|unlike|instead|rather)\b/i.test(passage)),
  merge: (a) => a,
  check: ({ table, column, examples }, quote) =>
    countWhere(table, rowsSql(table, { column, values: examples, negated: false }, quote), quote),
  refuted: { evidence: "No row has any of those values now." },
  reasoning: "The examples come from the warehouse. The names of the two columns do not say which holds what.",
  confidence: 0.85,
};
