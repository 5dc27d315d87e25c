import { targetName } from "../../core/names.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { code, hasName, hasValue } from "../text.js";

/** NULL in a column stands for something. */
export interface NullMeaningClaim extends ColumnRef {
  readonly kind: "null-meaning";
  readonly means:
    | {
        readonly sql: string;
        readonly value: Literal | null;
        readonly columns: readonly string[];
        readonly within: string | null;
      }
    | { readonly phrase: string | null };
}

const NULL = /\b(null|empty|blank|absent|missing|only (when|where|if)|coalesce)\b/i;

export const nullMeaning: ClaimKind<NullMeaningClaim> = {
  lack: (claim) => `nothing says what NULL means in ${targetName(claim)}`,

  say({ means }) {
    if ("phrase" in means) return means.phrase === null ? undefined : `NULL means ${means.phrase}.`;
    const { sql, value, columns, within } = means;
    const stands = value
      ? `means ${showLiteral(value)}`
      : columns.length === 1
        ? `means the same as ${columns[0]}`
        : "has a default";
    return `${within ? `Where ${code(within)}, ` : ""}NULL ${stands}: read it as ${code(sql)}.`;
  },

  ask: ({ means, ...claim }) =>
    "phrase" in means && means.phrase === null
      ? {
          question: `What does NULL mean in ${targetName(claim)}?`,
          form: {
            boxes: [
              { id: "meaning", label: "An empty value means", hint: "NULL is a database's word for no value at all." },
            ],
          },
        }
      : undefined,

  answered(asked, answers) {
    const claim = { ...asked, means: { phrase: answers.get("meaning") ?? null } };
    return { claim, text: nullMeaning.say(claim, "") ?? "" };
  },

  isStated: ({ means }, passage) =>
    NULL.test(passage) &&
    ("phrase" in means
      ? /\b(means?|where|when|was|is|for|if)\b/i.test(passage)
      : means.value
        ? hasValue(passage, means.value)
        : means.columns.every((column) => hasName(passage, column.split(".").at(-1) ?? ""))),

  merge: (a, b) =>
    "sql" in a.means && "sql" in b.means && a.means.value?.value !== b.means.value?.value ? undefined : a,
  check: ({ table, column }, quote) => countWhere(table, `${quote.column(table, column)} IS NULL`, quote),
  slots: ({ column, means }) =>
    "phrase" in means ? [{ about: `what NULL in ${column} stands for`, name: means.phrase }] : [],
  named: (claim, [phrase = null]) => ("phrase" in claim.means ? { ...claim, means: { phrase } } : claim),
  refuted: { evidence: "No row is NULL there now, so something else may stand for it." },
  reasoning: "The column has NULLs, and the expected query reads them so without being asked.",
  confidence: 0.85,
};
