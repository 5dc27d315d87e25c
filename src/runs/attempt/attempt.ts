import type { AskedBack } from "../../agent/agent.js";
import type { AgentStep } from "../../agent/steps.js";
import type { Usage } from "../../core/usage.js";
import type { JsonValue } from "../../core/values.js";
import type { Difference } from "../../judge/difference.js";
import type { Judged } from "../../judge/verdict.js";
import type { Diagnosis, LookedUp } from "../../referee/diagnosis.js";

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

/** A person's word that an answer is wrong. */
export interface MarkedWrong {
  readonly by: string;
  readonly at: string;
  /** The run that has the diagnosis. For a single question it is its own. */
  readonly run: string;
}

/** A turn that came before in the conversation, with the agent's own answer. */
export interface EarlierTurn extends Pick<Attempt, "sql" | "verdict" | "askedBack"> {
  readonly id: string;
  readonly question: string;
  /** False where the agent was not asked, or could not be reached. */
  readonly answered: boolean;
  /** It passed with no expected answer. */
  readonly unchecked?: true;
}

/** One try at one question. */
export interface Attempt extends Judged {
  readonly reason: string;
  readonly notes: readonly string[];
  readonly sql: string | null;
  readonly confidence: number | null;
  readonly assumptions: readonly string[];
  /** Unset where there were none. They are masked as results are. */
  readonly steps?: readonly AgentStep[] | undefined;
  /** Some may be missing, so they count towards no figure. */
  readonly lacksSteps?: true | undefined;
  /** Oldest first. Unset where it follows no other question. */
  readonly earlier?: readonly EarlierTurn[] | undefined;
  /** The note on which of its reply's queries was taken. It goes with the answer where that is judged again. */
  readonly choice?: string | undefined;
  /** Unset where the agent asked nothing. */
  readonly askedBack?: readonly AskedBack[] | undefined;
  readonly result: Preview | null;
  readonly expected: Preview | null;
  /** Null unless the SQL ran and its result is wrong. */
  readonly difference: (Difference & { readonly examples: readonly RowExample[] }) | null;
  readonly context: ContextRecord | null;
  /** Null for a pass, an outage and a held-out question. */
  readonly diagnosis: Diagnosis | null;
  /** The gaps behind a pass. Unset where there are none. */
  readonly lookedUp?: readonly LookedUp[] | undefined;
  /** Its gaps were found before there were claims. Only a new diagnosis, with the warehouse, can be drafted from. */
  readonly outdated?: true;
  readonly markedWrong?: MarkedWrong;
  readonly usage: Usage;
  /** Its own part of that, where the earlier turns were asked afresh for it. */
  readonly turnUsage?: Usage | undefined;
  readonly modelVersion: string | null;
  /** Null where the user gave no price. */
  readonly cost: number | null;
  /** The whole attempt, with its queries and its diagnosis, and without any wait for its turn. */
  readonly milliseconds: number;
  /** The agent's part of that. Null where it was not called. */
  readonly agentMilliseconds: number | null;
  /** A fingerprint of the agent and of all that it was shown. Null where it gave no answer. */
  readonly inputs: string | null;
  /** The run that paid for the answer, if this one only judged it again. */
  readonly carriedFrom: string | null;
}

/** Its words, after those of its earlier turns. */
export function withEarlier({ earlier = [], question }: Result): string {
  return [...earlier.map((turn) => turn.question), question].join("\n");
}

/** Whether the file of answers, or the run that is re-scored, lacks the question. */
export function isUnanswered({ diagnosis }: Attempt): boolean {
  return diagnosis?.cause === "unanswered";
}

/** Whether it holds what the agent gave, if only a decline or nothing. An outage may come before that or after it. */
export function wasAnswered(attempt: Attempt): boolean {
  const { sql, verdict, inputs } = attempt;
  return sql !== null || inputs !== null || verdict === "pass" || verdict === "fail" || isUnanswered(attempt);
}

/** A question's outcome. With repeats, the fields are those of its worst attempt, and `usage` and `cost` are sums. */
export interface Result extends Attempt {
  readonly id: string;
  readonly question: string;
  readonly holdout: boolean;
  readonly unanswerable: boolean;
  readonly follows?: string | undefined;
  readonly ambiguous?: true | undefined;
  readonly unconfirmed: string | null;
  /** Some of its attempts passed and some failed. */
  readonly flaky: boolean;
  readonly tags: readonly string[];
  readonly attempts: readonly Attempt[];
}
