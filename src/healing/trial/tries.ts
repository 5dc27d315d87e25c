import pLimit from "p-limit";
import type { Change } from "../../catalog/facts.js";
import { isDown } from "../../core/errors.js";
import type { Attempt } from "../../runs/attempt/attempt.js";
import { callsFor } from "../../runs/attempt/conversation.js";
import type { Examiner } from "../../runs/attempt/examiner.js";
import type { Question } from "../../suites/question.js";
import type { Budget } from "./budget.js";

/** The agent, on one state of the catalog. */
export type Stage = Pick<Examiner, "attempt" | "contextFor">;

export interface Staging {
  /** Lends the agent on the catalog as it would read after these changes. Nothing on a stage can write. */
  withStage<T>(changes: readonly Change[], work: (stage: Stage) => Promise<T>): Promise<T>;
}

/** Null where the try says nothing either way. */
export function passed({ verdict }: Attempt): boolean | null {
  return verdict === "pass" ? true : verdict === "fail" ? false : null;
}

/** Fresh tries with no diagnosis, within a budget. An agent or warehouse that is down is thrown. */
export class Tries {
  readonly #turn: ReturnType<typeof pLimit>;
  #down: Error | undefined;

  constructor(
    readonly budget: Budget,
    concurrency: number,
  ) {
    this.#turn = pLimit(concurrency);
  }

  /** One try on each stage. Undefined if the budget does not cover them all. */
  async on(stages: readonly Stage[], question: Question): Promise<Attempt[] | undefined> {
    const { least, most } = callsFor(question);
    if (stages.length * most > this.budget.left) return undefined;
    this.budget.take(stages.length * least);
    return all(stages.map((stage) => this.#try(stage, question)));
  }

  /** One try at each question, as far as the budget goes. */
  each(stage: Stage, questions: readonly Question[]): Promise<Attempt[]> {
    let { left } = this.budget;
    const covered = questions.filter((question) => {
      left -= callsFor(question).most;
      return left >= 0;
    });
    for (const question of covered) this.budget.take(callsFor(question).least);
    return all(covered.map((question) => this.#try(stage, question)));
  }

  #try(stage: Stage, question: Question): Promise<Attempt> {
    return this.#turn(async () => {
      if (this.#down) throw this.#down;
      const { attempt, outage } = await stage.attempt(question, { evidence: null });
      this.budget.record(attempt.usage, callsFor(question).least);
      if (!outage || !isDown(outage)) return attempt;
      this.#down = outage;
      throw outage;
    });
  }
}

/** Waits for every try, so that none runs on after a failure. */
async function all<T>(pending: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}
