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
  const prose = text.replace(/`[^`]*`/g, " ");
  return {
    text,
    sql: [...text.matchAll(/`([^`]*)`/g), ...prose.matchAll(/\b(\p{Ll}[\w.]+ ?= ?'[^']*')/gu)].map(([, sql = ""]) =>
      tokenize(sql, dialect),
    ),
    prose,
    bare: prose.replace(/(?<![\p{L}\p{N}])'(?:[^']|'')*'(?![\p{L}\p{N}])|["“][^"”]*["”]|\bhttps?:\S+/gu, " "),
  };
}

/** The numbers in a text, without the separators between their thousands. */
export function numbersIn(text: string): string[] {
  const found = text.match(/(?<![\p{L}\p{N}_.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/gu) ?? [];
  return found.map((number) => number.replaceAll(",", ""));
}
