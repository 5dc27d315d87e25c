import { setMaxListeners } from "node:events";
import { Halted, OutageError } from "../core/errors.js";
import { count } from "../core/prose.js";
import { estimateTokens, type Usage } from "../core/usage.js";
import { type Allowance, Pacer, pause } from "./pacer.js";
import type { PassingOutageError, Tokens } from "./provider.js";

interface MeterOptions {
  readonly pacer?: Pacer | undefined;
  readonly budget?: Allowance | undefined;
  /** No call starts once it is aborted. */
  readonly signal?: AbortSignal | undefined;
  /** The same, and calls in flight are being given up, so their failure says nothing about the model. */
  readonly cancelled?: AbortSignal | undefined;
}

type Counted = { readonly tokens: Tokens | null };

export interface Metered<T> {
  readonly outcome: T;
  readonly usage: Usage;
  /** Without the wait for a turn, or the pause before another try. */
  readonly milliseconds: number;
}

/** Every call to a model or an outside agent goes through one of these, retries too. It paces, counts and refuses. */
export class Meter {
  readonly #pacer: Pacer;
  readonly #budget: Allowance;
  readonly #halt = new AbortController();
  readonly #signal: AbortSignal;
  readonly #cancelled: AbortSignal | undefined;
  /** Calls in flight are in here, with their estimates. */
  readonly #spent = { calls: 0, tokens: 0 };
  /** How many tokens the calls that were counted took beyond their prompts' estimates. */
  readonly #excess = { calls: 0, tokens: 0 };
  #first: Promise<unknown> | undefined;

  constructor({ pacer = new Pacer(), budget = {}, signal, cancelled }: MeterOptions = {}) {
    this.#pacer = pacer;
    this.#budget = budget;
    this.#signal = AbortSignal.any([this.#halt.signal, signal, cancelled].filter((own) => own !== undefined));
    this.#cancelled = cancelled;
    // Every call that waits for its turn listens.
    setMaxListeners(0, this.#signal);
  }

  /** Calls that wait for their turn are given up, and no more are made. */
  halt(): void {
    this.#halt.abort();
  }

  /** Where the reply does not count its tokens, their estimate is what a budget or a rate is charged. */
  async call<T extends Counted>(prompt: string, send: () => Promise<T>): Promise<Metered<T | OutageError>> {
    if (this.#budget.tokens === undefined) return this.#call(prompt, send);
    // Until one reply has shown what a call takes, no other can be held against the budget.
    if (this.#first) return this.#first.then(() => this.#call(prompt, send));
    const first = this.#call(prompt, send);
    this.#first = first.catch(() => {});
    return first;
  }

  async #call<T extends Counted>(prompt: string, send: () => Promise<T>): Promise<Metered<T | OutageError>> {
    const own = estimateTokens(prompt);
    const estimate = Math.max(1, own + Math.ceil(this.#excess.tokens / Math.max(1, this.#excess.calls)));
    const refusal = this.#reserve(estimate);
    if (!refusal) await this.#pacer.turn(estimate, this.#signal);
    const halted = this.#signal.aborted ? this.#stopped() : refusal;
    if (halted) return { outcome: halted, usage: halted.usage, milliseconds: 0 };

    const started = performance.now();
    const outcome = await send().catch((error: unknown) => {
      if (error instanceof OutageError) return this.#cancelled?.aborted ? this.#stopped() : error;
      throw error;
    });
    const failed = outcome instanceof OutageError;
    const inputTokens = failed ? outcome.usage.inputTokens : (outcome.tokens?.input ?? null);
    const outputTokens = failed ? outcome.usage.outputTokens : (outcome.tokens?.output ?? null);
    const taken = inputTokens === null ? (failed ? 0 : estimate) : inputTokens + (outputTokens ?? 0);
    this.#spent.tokens += taken - estimate;
    this.#pacer.charge(taken - estimate);
    if (outputTokens !== null) {
      this.#excess.calls++;
      this.#excess.tokens += taken - own;
    }
    return { outcome, usage: { calls: 1, inputTokens, outputTokens }, milliseconds: performance.now() - started };
  }

  /** The pause before another try. A rate limit met by one call holds back all of them. */
  async backOff(problem: PassingOutageError, tries: number, maxSeconds: number): Promise<void> {
    const seconds = problem.retryAfterSeconds ?? 2 ** (tries - 2) * (1 + Math.random() / 2);
    const wait = Math.min(seconds, maxSeconds) * 1000;
    if (problem.code.endsWith("rate_limit")) this.#pacer.hold(wait);
    else await pause(wait, this.#signal);
  }

  #stopped(): Halted {
    return new Halted("interrupted", this.#cancelled?.aborted ? "It was cancelled." : "The run was stopped.");
  }

  #reserve(tokens: number): Halted | undefined {
    const { calls: maxCalls = Infinity, tokens: maxTokens = Infinity } = this.#budget;
    if (this.#spent.calls >= maxCalls)
      return new Halted("budget_spent", `The budget of ${count(maxCalls, "call")} is spent.`);
    if (this.#spent.tokens + tokens > maxTokens)
      return new Halted("budget_spent", `The budget of ${count(maxTokens, "token")} does not cover another call.`);
    this.#spent.calls++;
    this.#spent.tokens += tokens;
    return undefined;
  }
}
