/** Why a lead gave no question. Each sentence is about one of them. */
export const REASONS = {
  untitled: "It has no name or description that asks without telling how to answer.",
  unworded: "The catalog has no plain words to ask it with.",
  unclear: "Its SQL, or what the words around it add, could not be read.",
  guessable: "An agent that lacked the fact would get the same result.",
  contradicts: "Its query goes against a fact of the catalog.",
  "unread-rule": "A table that it reads has a rule in words alone, which no query can be held to.",
  personal: "It shows or looks for a personal or withheld value.",
  fails: "Its query does not run, or takes too long.",
  large: "Its result is too large.",
  empty: "Its result is empty, or only zeros and NULLs.",
  flawed: "A check of the suite would flag its query.",
} as const;

export interface Refusal {
  readonly reason: keyof typeof REASONS;
  readonly detail?: string | undefined;
}

export interface Wording {
  readonly question: string;
  readonly sql: string;
  /** What an agent that lacked the fact would write. Each has to fail, or give another result. */
  readonly guesses?: readonly string[];
}

/** Something in the catalog that may make a question. Only `word` may ask the warehouse. */
export interface Lead {
  /** The same in every run, so that it is drafted once. */
  readonly key: string;
  readonly source: "saved-query" | "term" | "claim" | "description";
  /** Leads of one sort, or on one table, make questions that are much alike. */
  readonly sort: string;
  readonly table: string;
  /** Completes "Drafted from …". */
  readonly from: string;
  /** What the catalog says there. */
  readonly says: string;
  word(): Promise<Wording | Refusal> | Wording | Refusal;
}

export const UNWORDED: Refusal = { reason: "unworded" };
