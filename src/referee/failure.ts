import type { Rows } from "../core/values.js";
import type { Difference } from "../judge/difference.js";
import type { StepTexts } from "../privacy/steps.js";
import type { QueryFailure } from "../warehouse/warehouse.js";

/** A question that is open to healing, with its expected query. */
export interface OpenQuestion {
  readonly question: string;
  readonly sql: string;
}

/** The parts of a question that follows others, or that the user has clarified. */
export interface Talk {
  /** Its own. */
  readonly words: string;
  readonly clarification: string | undefined;
  /** Oldest first, each with the agent's answer. */
  readonly earlier: readonly { readonly words: string; readonly sql: string | null }[];
}

/** One of the agent's steps, masked. */
export interface StepTaken extends StepTexts {
  readonly rows?: number | undefined;
  /** The entries of the catalog that it brought. */
  readonly fetched?: readonly string[] | undefined;
}

/** A failed attempt, as far as the referee needs it. */
export interface Failure {
  /** With `talk`, all that the user has said. */
  readonly question: string;
  readonly talk?: Talk | undefined;
  /** Null where the agent declined. */
  readonly sql: string | null;
  readonly assumptions: readonly string[];
  readonly steps?: readonly StepTaken[] | undefined;
  readonly error: QueryFailure | undefined;
  /** The text that the agent saw. Null where that is not known. */
  readonly context: string | null;
  /** The others of its suite. */
  readonly others: readonly OpenQuestion[];
  readonly expected:
    | {
        readonly sql: string | undefined;
        /** Undefined where the agent's SQL gave no result. */
        readonly difference: Difference | undefined;
        readonly flaws: readonly { readonly kind: string; readonly message: string }[];
        /** The judge, for experiments. */
        accepts(result: Rows): Promise<boolean>;
      }
    | undefined;
}
