import type { Target } from "../core/names.js";
import type { Quoting } from "../sql/quoting.js";
import type { AnswerForm, Answers } from "./form.js";

/** Something in a claim that people have a word for. */
export interface Slot {
  /** Such as "the rows where status is 'B'". */
  readonly about: string;
  /** Null where the evidence does not say. */
  readonly name: string | null;
}

export interface OpenQuestion {
  readonly question: string;
  readonly form: AnswerForm;
  readonly evidence?: readonly string[];
}

/** What an owner's answers say, as a claim and as its sentences. */
export interface Answered<Said, C = Said> {
  readonly claim: Said;
  readonly text: string;
  /** Where rows may be left empty: the claim that was asked about, with these answers in it. It asks for the others. */
  readonly rest?: C;
}

/**
 * All that Metamend knows about one kind of claim. `current` is the catalog's text where the claim belongs.
 * `Said` is what an owner's answer can turn it into.
 */
export interface ClaimKind<C extends Target, Said extends Target = C> {
  /** Completes a sentence: "the description of t.c does not give its unit". It gives no value, since the column may become personal. */
  lack(claim: C): string;
  /** The part that is known, as a steward would write it. Undefined if that is nothing. */
  say(claim: C, current: string): string | undefined;
  /** What belongs in the entry of another table as well. */
  sayElsewhere?(claim: C): { readonly target: Target; readonly text: string } | undefined;
  /** The part that only an owner knows, as one question. */
  ask?(claim: C, current: string): OpenQuestion | undefined;
  /** Takes at least one answer to that question's form. Throws a `FieldError` for answers that do not go together. */
  answered?(claim: C, answers: Answers): Answered<Said, C>;
  /** Names that a text about it may use, though no table or column has them. */
  ownNames?(claim: C): readonly string[];
  /** What its sentence sends a reader to in another table, and is wrong without. */
  pointsTo?(claim: C): Target;
  /** Other places where people would rightly write it. */
  alsoAt?(claim: C): readonly Target[];
  /** Whether a passage about its target tells a reader this, in anyone's words. */
  isStated(claim: C, passage: string): boolean;
  /** The description, with the words that this contradicts put right. Undefined if it has none. */
  correct?(claim: C, current: string): string | undefined;
  /** What two sightings on one target show together. Undefined if they conflict. */
  merge(a: C, b: C): C | undefined;
  /** A query whose one value is above zero while the data bears the claim out. */
  check?(claim: C, quote: Quoting): string | undefined;
  /** Further such queries, for a warehouse that has been replaced. They hold the figures that the claim records. */
  recheck?(claim: C, quote: Quoting): readonly string[];
  /**
   * What it means that one of those queries finds nothing, once the claim is in the catalog. `misleads`: its sentence
   * then leads queries astray, whether or not the data is as it should be.
   */
  readonly refuted?: { readonly evidence: string; readonly misleads?: true };
  slots?(claim: C): readonly Slot[];
  /** With these names for its slots. */
  named?(claim: C, names: readonly (string | null)[]): C;
  /** With what a person's or a model's text adds to it. */
  completed?(claim: C, text: string): C;
  /** The table's own description can state it without naming the column, as in "Amounts are in cents". */
  readonly tableWide?: true;
  /** Why a reviewer may believe it, and what they should check. */
  readonly reasoning: string;
  readonly confidence: number;
}

export function countWhere(table: string, condition: string, quote: Quoting): string {
  return `SELECT COUNT(*) FROM ${quote.table(table)} WHERE ${condition}`;
}

/** Above zero if some of the table's rows share these columns' values. */
export function countRepeats(table: string, key: readonly string[], quote: Quoting): string {
  const columns = key.map((column) => quote.column(table, column)).join(", ");
  return `SELECT COUNT(*) FROM (SELECT 1 AS one FROM ${quote.table(table)} GROUP BY ${columns} HAVING COUNT(*) > 1) repeats`;
}
