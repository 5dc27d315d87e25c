import { codeIn, withoutCode } from "../../claims/text.js";
import type { Dialect } from "../../core/schema.js";
import { type Token, tokenize } from "../../sql/tokens.js";

/** A draft, taken apart by the marks that drafts use: backticks for SQL, single quotes for values, double for phrases. */
export interface DraftParts {
  readonly text: string;
  /** What is in backticks, and each `column = 'value'` outside them. */
  readonly sql: readonly (readonly Token[])[];
  /** Without its SQL. */
  readonly prose: string;
  /** Without anything quoted, or any link. */
  readonly bare: string;
}

export function takeApart(text: string, dialect: Dialect): DraftParts {
  const prose = withoutCode(text);
  return {
    text,
    sql: [...codeIn(text), ...(prose.match(/\b\p{Ll}[\w.]+ ?= ?'[^']*'/gu) ?? [])].map((sql) => tokenize(sql, dialect)),
    prose,
    bare: prose.replace(/(?<![\p{L}\p{N}])'(?:[^']|'')*'(?![\p{L}\p{N}])|["“][^"”]*["”]|\bhttps?:\S+/gu, " "),
  };
}
