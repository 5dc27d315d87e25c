import type { Context } from "../catalog/context/context.js";
import type { Dialect } from "../core/schema.js";
import type { Usage } from "../core/usage.js";
import type { AgentStep } from "./steps.js";

/** What came before in a conversation: a question with the agent's own answer, or with what it asked back and was told. */
export type Turn =
  | { readonly question: string; readonly sql: string | null }
  | { readonly question: string; readonly clarify: string; readonly clarification: string };

/** A question back, with the user's reply. That is null where there was none to give. */
export interface AskedBack {
  readonly clarify: string;
  readonly clarification: string | null;
}

/** All that an agent gets: never the warehouse, the expected answer or an earlier attempt. */
export interface AgentRequest {
  readonly id: string;
  readonly question: string;
  readonly dialect: Dialect;
  readonly context: Context;
  /** Gives each call a new address of the whole catalog that the context came from, over MCP. Only for an outside agent. */
  readonly openCatalog?: (() => string) | undefined;
  /** Oldest first. Unset at the start of a conversation. */
  readonly history?: readonly Turn[] | undefined;
  /** Asking back cannot cost this question its pass. Only Metamend's own agents are told. */
  readonly mayAsk?: boolean | undefined;
}

export interface Answer {
  /** Null declines the question. */
  readonly sql: string | null;
  /** What it asks back. `sql` is then null, and that is no decline. */
  readonly clarify?: string | undefined;
  /** It was made elsewhere, so its maker cannot be given a reply. */
  readonly final?: true | undefined;
  /** Each question back on the way to this answer, and this one if it is one. */
  readonly askedBack?: readonly AskedBack[] | undefined;
  readonly steps?: readonly AgentStep[] | undefined;
  /** It may have made calls to the served catalog that could not be told from another question's, and are not among them. */
  readonly lacksSteps?: true | undefined;
  /** Which query was taken, where its reply had several. */
  readonly choice?: string | undefined;
  /** Ready-made answers have none for the question, which is not to decline it. */
  readonly missing?: boolean;
  /** From 0 to 1, or null if the agent states none. */
  readonly confidence: number | null;
  readonly assumptions: readonly string[];
  /** The text that the agent really used, if not the context that it was given. Null: it is not known. */
  readonly context?: string | null | undefined;
  readonly usage?: Usage;
  readonly modelVersion?: string | null;
  /** How long its calls took. */
  readonly milliseconds?: number | undefined;
}

export interface Agent {
  /** Names the agent in every result. */
  readonly label: string;
  /** Throws an `OutageError` if it cannot be reached. */
  answer(request: AgentRequest): Promise<Answer>;
}
