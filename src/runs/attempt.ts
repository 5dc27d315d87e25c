import type { JsonValue } from "../core/values.js";
import type { Difference } from "../judge/difference.js";
import type { Verdict } from "../judge/verdict.js";
import type { Usage } from "../models/model.js";
import type { Diagnosis } from "../referee/diagnosis.js";

/** The first rows of a result, with personal values masked. */
export interface Preview {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly JsonValue[])[];
  readonly rowCount: number;
}

/** A row that is missing, extra or changed, masked like a preview. */
export interface RowExample {
  readonly expected: readonly JsonValue[] | null;
  readonly actual: readonly JsonValue[] | null;
}

/** What the agent saw. The text is stored once, under `id`. */
export interface ContextRecord {
  readonly id: string;
  /** `agent`: the agent said that it used its own text. */
  readonly from: "catalog" | "agent";
  readonly tokens: number;
  readonly tables: readonly string[];
  readonly terms: readonly string[];
  readonly documents: readonly string[];
}

/** One try at one question. */
export interface Attempt {
  readonly verdict: Verdict;
  /** False where there is no expected answer, so that a pass only says that the query ran. */
  readonly checked: boolean;
  readonly reason: string;
  readonly notes: readonly string[];
  readonly sql: string | null;
  readonly confidence: number | null;
  readonly assumptions: readonly string[];
  readonly result: Preview | null;
  readonly expected: Preview | null;
  /** Null unless the SQL ran and its result is wrong. */
  readonly difference: (Difference & { readonly examples: readonly RowExample[] }) | null;
  readonly context: ContextRecord | null;
  /** Null for a pass, an outage and a held-out question. */
  readonly diagnosis: Diagnosis | null;
  readonly usage: Usage;
  readonly modelVersion: string | null;
  readonly milliseconds: number;
}

/** An attempt that release 0.1 stored has no difference, and its diagnosis no cause. */
export function parseAttempt(stored: string): Attempt {
  const attempt = { difference: null, ...JSON.parse(stored) };
  return { ...attempt, diagnosis: attempt.diagnosis && { cause: null, ...attempt.diagnosis } };
}

/** A question's outcome. With repeats, the fields are those of its worst attempt. */
export interface Result extends Attempt {
  readonly id: string;
  readonly question: string;
  readonly holdout: boolean;
  readonly tags: readonly string[];
  readonly attempts: readonly Attempt[];
}
