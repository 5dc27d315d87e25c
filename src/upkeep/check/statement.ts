import type { Claim } from "../../claims/claim.js";
import type { ValuesClaim } from "../../claims/kinds/values.js";
import { count } from "../../core/prose.js";
import type { ColumnSchema, TableSchema } from "../../core/schema.js";
import type { Extent, Survey, Unread } from "../survey.js";
import type { Edit, Sentence, Span } from "./sentences.js";
import type { StoredValues } from "./stored-values.js";

/** A description or a term's definition, with what a check of it may look at. */
export interface Passage {
  readonly text: string;
  /** The warehouse's own. For a term, the table that it is about. */
  readonly table: TableSchema;
  readonly column: ColumnSchema | undefined;
  readonly term: string | null;
  /** The approved claims that were written here, each with the words of its proposal. */
  readonly approved: readonly { readonly claim: Claim; readonly words: string }[];
  /** Whether the glossary has a term of that name, however it is spelt. */
  isTerm(name: string): boolean;
  readonly survey: Survey;
  readonly values: StoredValues;
}

/** Something that a text says, and that the data can show to be false. */
export interface Statement {
  readonly at: Span;
  /** Where its rows are, if not in the passage's table. */
  readonly table?: string;
  /** It is given a sample of a big table first, and the whole only if it does not hold there. */
  hold(rows: Pick<Extent, "from" | "isSample">): Promise<Outcome>;
  /** It reads no sample, so what it finds is proven. */
  readonly readsAll?: true;
}

/** One way in which texts state facts. Its name is stored with each result. */
export type StatementKind = (sentence: Sentence, passage: Passage) => Statement[];

/** Undefined: the data shows that the words were no such statement after all. */
export type Outcome = "true" | Unread | Stale | undefined;

export interface Stale {
  readonly evidence: readonly string[];
  /** What is wrong. A reviewer's decision stands for as long as this stays the same. */
  readonly found: string;
  /** What would make the words true. With none, they can only be taken out or written anew. */
  readonly edits: readonly Edit[];
  /** Set where the data may be what is wrong, or the edits are a guess, so that the owner is asked. */
  readonly inDoubt: boolean;
  /** Set where the words are right as far as they go, and the owner has to say what these values mean. */
  readonly unexplained?: ValuesClaim;
}

export function isStale(outcome: Outcome): outcome is Stale {
  return typeof outcome === "object" && "evidence" in outcome;
}

/** Rows that break a rule so seldom are as likely to be faults as the rule is. */
export function isRare(some: number, all: number): boolean {
  return some * 100 < all;
}

/** "3 of 1,200 rows". */
export function rowsOf(some: number, all: number): string {
  return `${some.toLocaleString("en-US")} of ${count(all, "row")}`;
}

/** The column, in a probe that calls its table `t`. */
export function probed({ survey }: Passage, { name }: Pick<ColumnSchema, "name">): string {
  return `t.${survey.quote.name(name)}`;
}

export function countIf(condition: string): string {
  return `COUNT(CASE WHEN ${condition} THEN 1 END)`;
}
