import type { Located } from "../locate.js";
import type { Pair } from "./compare/pairs.js";

/** One difference between two builds that no other explains. It becomes an operation. */
export interface Cause extends Pick<Located, "kind">, Partial<Omit<Located, "kind">> {
  /** The table that it is in. A metric is in none. */
  readonly pair?: Pair;
  /** Why it could not be read, where it could not. */
  readonly unread?: string;
}

/**
 * `dropped`, `renamed`: its old name is gone. `fails`: it names something that is gone, or is built on what does.
 * `changes`: it keeps its name, and is worked out from something else. `possible`: nothing shows whether it is.
 */
export type Effect = "dropped" | "renamed" | "fails" | "changes" | "possible";

/** What a cause does to one column, under its old name, or else to a whole table. */
export interface Hit {
  readonly cause: Cause;
  readonly pair: Pair;
  readonly column: string | null;
  readonly effect: Effect;
  readonly to?: string | undefined;
  /** The lost column in its own SQL, where that is why it fails. */
  readonly stillNames?: string | undefined;
  readonly hops: number;
}

export function losesName({ effect }: Pick<Hit, "effect">): boolean {
  return effect === "dropped" || effect === "renamed";
}

/** What a review of two builds has, beside what every review does. */
export interface DbtFindings {
  readonly project: string;
  /** Each column, whole table and exposure that an operation reaches. `operation` is its place in the list. */
  readonly effects: readonly (Pick<Hit, "effect" | "to" | "stillNames" | "hops"> & {
    readonly operation: number;
    readonly kind: "column" | "table" | "exposure";
    readonly name: string;
  })[];
  /** How to make the change without a break. */
  readonly advice: readonly string[];
}
