import type { JsonValue } from "../core/values.js";
import type { Verdict } from "../judge/verdict.js";
import type { Usage } from "../models/model.js";
import type { Diagnosis } from "../referee/diagnosis.js";

/** The first rows of a result, with personal values masked. */
export interface Preview {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly JsonValue[])[];
  readonly rowCount: number;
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
  readonly context: ContextRecord | null;
  /** Null for a pass, an outage and a held-out question. */
  readonly diagnosis: Diagnosis | null;
  readonly usage: Usage;
  readonly modelVersion: string | null;
  readonly milliseconds: number;
}
