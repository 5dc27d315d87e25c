import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import type { ClaimKind } from "../kind.js";
import { code, hasValue } from "../text.js";

/** Times or numbers are stored in a form that their type does not show. */
export interface EncodingClaim extends ColumnRef {
  readonly kind: "encoding";
  /** Completes "Stored as …". Null where only the conversion is known. */
  readonly format: string | null;
  readonly examples: readonly Literal[];
  /** How to read it. */
  readonly sql: string | null;
}

const STATED =
  /\b(Y{2,4}|format(ted)?|form|epoch|unix|julian|serial|stored as|as text|cast|convert|(seconds|days|minutes) (since|from|after))\b|YY/i;

export const encoding: ClaimKind<EncodingClaim> = {
  lack: (claim) => `the description of ${targetName(claim)} does not give its format`,

  say({ format, examples, sql }) {
    const such = examples.length > 0 ? `, such as ${list(examples.map(showLiteral), "or")}` : "";
    return `Stored ${format ? `as ${format}` : "in a form that must be converted"}${such}.${sql ? ` Read it as ${code(sql)}.` : ""}`;
  },

  isStated: ({ examples, sql }, passage) =>
    STATED.test(passage) ||
    examples.some((value) => hasValue(passage, value)) ||
    (sql !== null && passage.includes(sql)),
  merge: (a, b) => ({ ...a, format: a.format ?? b.format, sql: a.sql ?? b.sql }),
  check: ({ table, sql }, quote) => (sql === null ? undefined : `SELECT COUNT(${sql}) FROM ${quote.table(table)}`),
  refuted: { evidence: "No value can be read in that way now." },
  reasoning: "The values that were read from the warehouse all have this form, and the column's type does not show it.",
  confidence: 0.9,
};
