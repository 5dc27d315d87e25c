import type { Tolerance } from "../core/tolerance.js";
import type { Value } from "../core/values.js";

/** A cell of expected rows, in a form that survives being stored as JSON. */
export type ExpectedCell = null | boolean | string | { readonly integer: string } | { readonly float: string };

export interface Question {
  readonly id: string;
  readonly question: string;
  /** The accepted queries. Matching any one of them passes. */
  readonly sql: readonly string[];
  readonly rows: readonly (readonly ExpectedCell[])[] | null;
  /** Null: order counts where the question asks for one, and the expected query sorts its rows. */
  readonly ordered: boolean | null;
  /** Null: a number may differ from the expected one only by a float's rounding. */
  readonly tolerance: Tolerance | null;
  /** An extra column fails. */
  readonly strict: boolean;
  readonly paraphrases: readonly string[];
  /** Scored, and never healed from. */
  readonly holdout: boolean;
  readonly tags: readonly string[];
  /** The agent should decline. */
  readonly unanswerable: boolean;
  /** What a person has yet to check. Until then it is left out of runs, or else scored and never healed from. */
  readonly unconfirmed: string | null;
  /** The id of the turn before it in a conversation. */
  readonly follows?: string | undefined;
  /** That turn. Only a run's copy of a question has it, and a suite never does. */
  readonly previous?: Question | undefined;
  /** What the user says if the agent asks back. */
  readonly clarification?: string | undefined;
  /** Asking back is the right reply. */
  readonly ambiguous?: true | undefined;
}

export function newQuestion(fields: Pick<Question, "id" | "question"> & Partial<Question>): Question {
  return {
    sql: [],
    rows: null,
    ordered: null,
    tolerance: null,
    strict: false,
    paraphrases: [],
    holdout: false,
    tags: [],
    unanswerable: false,
    unconfirmed: null,
    ...fields,
  };
}

export function expectedValue(cell: ExpectedCell): Value {
  if (cell === null || typeof cell !== "object") return cell;
  if ("integer" in cell) return BigInt(cell.integer);
  // A number that was typed is as exact as a decimal, if the float that it was read into kept all of its digits.
  const typed = /^-?\d+\.\d+$/.test(cell.float) && cell.float.replace(/\D/g, "").length <= 15;
  return typed ? { type: "decimal", text: cell.float } : Number(cell.float);
}

export function hasExpectedAnswer({ sql, rows, unanswerable, ambiguous }: Question): boolean {
  return sql.length > 0 || rows !== null || unanswerable || ambiguous === true;
}

/** Whether gaps, drafts, trials and proofs may draw on it. */
export function isOpenToHealing({ holdout, unconfirmed }: Pick<Question, "holdout" | "unconfirmed">): boolean {
  return !holdout && unconfirmed === null;
}
