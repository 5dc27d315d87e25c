import { type Target, targetName } from "./names.js";

/** A table, a column, or a glossary term with the table that it is about. */
export interface GapTarget extends Target {
  readonly term?: string | null | undefined;
}

/** What a proposal is about. Memory is kept by this. */
export interface Subject extends Target {
  readonly rule: string;
  readonly term: string | null;
}

/** The same for one gap behind several failures, and for each proposal and memory entry about it. */
export function gapKey({ rule, table, column, term }: GapTarget & { readonly rule: string }): string {
  return JSON.stringify(term ? [rule, term.toLowerCase()] : [rule, table, column]);
}

export function gapName({ table, column, term }: GapTarget): string {
  return term ? `"${term}"` : targetName({ table, column });
}

export function subjectOf({ rule, table, column, term }: GapTarget & { readonly rule: string }): Subject {
  return { rule, table, column, term: term ?? null };
}
