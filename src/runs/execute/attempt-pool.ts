import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Answer } from "../../agent/agent.js";
import { Halted, isDown, isTurnedDown, LastingOutageError, type OutageError } from "../../core/errors.js";
import { addUsage, costOf, NO_USAGE } from "../../core/usage.js";
import type { Meter } from "../../models/meter.js";
import type { Store } from "../../store/store.js";
import type { Attempt, EarlierTurn } from "../attempt/attempt.js";
import { turnsAfter } from "../attempt/conversation.js";
import type { Examined, Examiner, SuiteEvidence } from "../attempt/examiner.js";
import type { RunRecord } from "../run.js";
import { StoredAttempts } from "../stored/stored-attempts.js";
import type { Slot } from "../stored/stored-runs.js";
import { AttemptWriter } from "./attempt-writer.js";
import { inConversations } from "./conversation-slots.js";
import { midwayIn, type Reuse } from "./reuse.js";
import type { Part } from "./run-parts.js";

/** After this many outages in a row, whatever is down will not be back within this run. */
const MAX_OUTAGES_IN_A_ROW = 10;
/** The same refusal of this many questions in a row is about none of them. */
const MAX_REFUSALS_IN_A_ROW = 5;

export interface Execution {
  readonly store: Store;
  readonly examiner: Examiner;
  readonly evidence: SuiteEvidence;
  readonly reuse: Reuse;
  /** The one that the agent's calls go through. */
  readonly meter: Meter;
  /** Calls to the agent at a time. */
  readonly concurrency: number;
  /** No call starts once it is aborted. Those in flight are stored, and the run is left unfinished. */
  readonly signal?: AbortSignal | undefined;
}

/** One process's work on a run. */
export class AttemptPool {
  readonly #run: RunRecord;
  readonly #execution: Execution;
  readonly #onDone: (done: number) => void;
  readonly #writer: AttemptWriter;
  readonly #turn: LimitFunction;
  #stop: OutageError | undefined;
  /** Why some answers cannot be had. Those that are already paid for are still judged. */
  #lack: Halted | undefined;
  #broken = false;
  #outagesInARow = 0;
  #refusals: OutageError[] = [];
  #done = 0;

  constructor(run: RunRecord, execution: Execution, onDone: (done: number) => void) {
    this.#run = run;
    this.#execution = execution;
    this.#onDone = onDone;
    this.#writer = new AttemptWriter(new StoredAttempts(execution.store), run.id);
    this.#turn = pLimit(execution.concurrency);
  }

  /** What stopped it, other than its signal. */
  get cause(): OutageError | undefined {
    return this.#stop ?? this.#lack;
  }

  /** Ends once the parts do or it is stopped, with every attempt stored. */
  async work(parts: AsyncIterable<Part>): Promise<void> {
    const { concurrency, meter } = this.#execution;
    const { changedOnly, rescores } = this.#run;
    const queue = this.#slotsOf(parts);
    const lane = async (): Promise<void> => {
      while (!this.#ended() && !(this.#lack && !changedOnly && rescores === null)) {
        const { value: next } = await queue.next();
        if (!next) return;
        await next();
      }
    };
    // Twice as many as may call, so that while one half waits for the agent the other runs queries and judges.
    const lanes = Array.from({ length: 2 * concurrency }, () =>
      lane().catch((error: unknown) => {
        this.#broken = true;
        meter.halt();
        throw error;
      }),
    );
    // Attempts in flight are paid for, so they finish and are stored even if another has failed.
    await Promise.allSettled(lanes);
    await this.#writer.flush();
    await Promise.all(lanes);
  }

  async *#slotsOf(parts: AsyncIterable<Part>): AsyncGenerator<() => Promise<void>, void> {
    for await (const { slots, finish } of parts) {
      let left = slots.length;
      if (left === 0) await finish();
      for (const turns of inConversations(slots))
        yield async () => {
          await this.#converse(turns);
          left -= turns.length;
          if (left === 0 && !this.#ended() && !this.#lack) await this.#writer.flush().then(finish);
        };
    }
  }

  #ended(): boolean {
    return this.#stop !== undefined || this.#broken || this.#execution.signal?.aborted === true;
  }

  async #converse(turns: readonly Slot[]): Promise<void> {
    const made = new Map<string, Attempt>();
    for (const slot of turns) {
      const { id, previous } = slot.question;
      if (this.#ended()) return;
      // A resumed conversation goes on from the answers that it has.
      const before = previous && (made.get(previous.id) ?? (await this.#stored(previous.id, slot.repeat)));
      const attempt = await this.#attempt(slot, previous && before && turnsAfter(previous, before));
      if (attempt) made.set(id, attempt);
      else return;
    }
  }

  async #stored(id: string, repeat: number): Promise<Attempt | undefined> {
    return (await new StoredAttempts(this.#execution.store).find(this.#run.id, id, repeat))?.attempt;
  }

  /** Undefined where the run was stopped before it had an answer. */
  async #attempt(slot: Slot, earlier: readonly EarlierTurn[] | undefined): Promise<Attempt | undefined> {
    const { examiner, evidence, reuse, meter } = this.#execution;
    const examined = await examiner.attempt(slot.question, {
      evidence,
      earlier,
      ...this.#run.soFar,
      midway: midwayIn(slot),
      obtain: (request, ask, clarification) => reuse(slot, request, () => this.#inTurn(ask), clarification),
      onPaid: (unjudged) => this.#save(slot, unjudged),
    });
    const { outage } = examined;
    if (outage instanceof Halted) {
      if (outage.code !== "interrupted") this.#lack ??= outage;
      if (outage.usage.calls === 0) return undefined;
    } else {
      // A turn that an earlier one's outage cut off is no news of what is down.
      const isCutOff = !outage && examined.attempt.verdict === "error";
      if (!isCutOff && this.#lasts(outage, slot)) this.#stop ??= outage;
      if (this.#stop) meter.halt();
      this.#done++;
    }
    await this.#save(slot, examined);
    this.#onDone(this.#done);
    return outage instanceof Halted ? undefined : examined.attempt;
  }

  /** Counts an attempt's outage, or that it had none, and says whether the rest would meet it too. */
  #lasts(outage: OutageError | undefined, { earlier, repeat }: Slot): boolean {
    this.#outagesInARow = outage && isDown(outage) ? this.#outagesInARow + 1 : 0;
    if (!outage || !isTurnedDown(outage)) this.#refusals = [];
    // Only a question's first try counts. A resumed run starts with those that were refused, and must get past them.
    else if (!earlier && repeat === 0)
      this.#refusals = [...this.#refusals.filter(({ message }) => message === outage.message), outage];
    return (
      outage instanceof LastingOutageError ||
      this.#outagesInARow >= MAX_OUTAGES_IN_A_ROW ||
      this.#refusals.length >= MAX_REFUSALS_IN_A_ROW
    );
  }

  #inTurn(ask: () => Promise<Answer>): Promise<Answer> {
    return this.#turn(async () => {
      // The answer before this one is stored first, or its outage counted.
      await nextTurn();
      if (this.#ended()) throw new Halted("interrupted", "The run was stopped.");
      return ask();
    });
  }

  #save(slot: Slot, examined: Examined): Promise<void> {
    const usage = addUsage(slot.earlier?.usage ?? NO_USAGE, examined.attempt.usage);
    const attempt = { ...examined.attempt, usage, cost: costOf(usage, this.#run.price) };
    return this.#writer.add({ ...slot, ...examined, attempt });
  }
}
