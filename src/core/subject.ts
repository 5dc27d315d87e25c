import { type Target, targetName } from "./names.js";

/** A table, a column, or a glossary term with the table that it is about. */
export interface GapTarget extends Target {
  readonly term?: string | null | undefined;
}

/** What a proposal is about. Memory is kept by this. */
export interface Subject extends Target {
  readonly rule: string;
  readonly term: string | null;
  /** Only on the gap of a draft, where passing questions had to find the fact for themselves. */
  readonly lookedUp?: Lookups | undefined;
}

/** What a gap cost an agent that passed: the questions in which it looked the fact up, and its steps in all of them. */
export interface Lookups {
  readonly questions: readonly string[];
  readonly steps: number;
}

interface ForQuestions {
  readonly gap: { readonly lookedUp?: Lookups | undefined };
  readonly questions: readonly string[];
}

/** A draft's gap fails no question, so all that it can do is save the agent steps. */
export function onlySaves({ gap, questions }: ForQuestions): boolean {
  return questions.length === 0 && gap.lookedUp !== undefined;
}

/** The questions that a draft is tried and proven on: those that it should fix, or else those that looked its fact up. */
export function questionsOf({ gap, questions }: ForQuestions): readonly string[] {
  return questions.length > 0 ? questions : (gap.lookedUp?.questions ?? []);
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
