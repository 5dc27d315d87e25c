import type { Change } from "../../catalog/facts.js";
import { chunks, groupBy } from "../../core/collections.js";
import { MetamendError, OutageError } from "../../core/errors.js";
import type { Subject } from "../../core/subject.js";
import { seal } from "../../proposals/proposal.js";
import type { Question } from "../../suites/question.js";
import { stack } from "../patcher/changes.js";
import { MAX_PAIRS } from "./pairs.js";
import { BATCH, bearsOn, type Exposure } from "./regressions.js";
import { passed, type Stage, type Staging, type Tries } from "./tries.js";

/** The calls that it can take to find out whether a shared failure is this draft's. */
const TO_ATTRIBUTE = 2 + 2 * MAX_PAIRS;

export interface GapDraft {
  readonly subject: Subject;
  readonly changes: readonly Change[];
}

/** What the shared tries show of one draft. Any question that is not listed needs a try of its own. */
export interface Covered {
  readonly passed: readonly Question[];
  /** Any of the drafts in place may be why, or luck. */
  readonly failed: readonly Question[];
  /** The other drafts that were in place for those that passed. */
  readonly beside: readonly Subject[];
}

/**
 * One try at a passing question for several drafts. Only those that have nothing to do with the question share it,
 * since among the others one could hide the harm of another. Nothing here counts towards a draft's lead.
 */
export class SharedPass {
  readonly #contexts = new Map<Question, string>();
  readonly #results = new Map<Question, boolean | null>();
  /** The passing questions, by the drafts that share their try. */
  readonly #groups: readonly { readonly drafts: readonly GapDraft[]; readonly questions: readonly Question[] }[];

  constructor(
    drafts: readonly GapDraft[],
    readonly setup: Exposure & Staging,
  ) {
    const each = setup.passing.map((one) => ({ ...one, far: drafts.filter(({ changes }) => !bearsOn(changes, one)) }));
    this.#groups = [...groupBy(each, ({ far }) => far.map((draft) => drafts.indexOf(draft)).join()).values()]
      .map((group) => ({ drafts: group[0].far, questions: group.map(({ question }) => question) }))
      .filter((group) => group.drafts.length > 1);
  }

  /** Makes the tries that no earlier draft has paid for. `stages` are without these changes, and with them alone. */
  async cover(
    changes: readonly Change[],
    stages: readonly [Stage, Stage],
    affected: readonly Question[],
    tries: Tries,
  ): Promise<Covered> {
    const [digest, wanted] = [seal(changes), new Set(affected)];
    const [served, beside] = [new Set<Question>(), new Set<Subject>()];
    const ended = (result: boolean): Question[] => [...served].filter((one) => this.#results.get(one) === result);
    const hasRoom = (): boolean => tries.budget.left > (ended(false).length > 0 ? TO_ATTRIBUTE + BATCH : 0);
    for (const { drafts, questions } of this.#groups) {
      const others = drafts.filter((draft) => seal(draft.changes) !== digest);
      if (others.length === drafts.length) continue;
      const own = questions.filter((question) => wanted.has(question));
      const untried = (): Question[] => {
        const fresh = own.filter((one) => !served.has(one));
        for (const one of fresh) if (this.#shows(one, stages)) served.add(one);
        return own.filter((one) => !this.#results.has(one) && (served.has(one) || !this.#contexts.has(one)));
      };
      if (untried().length > 0 && hasRoom())
        await this.#onStage(drafts, async (stage) => {
          for (const question of own)
            if (!this.#results.has(question)) this.#contexts.set(question, stage.contextFor(question));
          for (const batch of chunks(untried(), BATCH)) {
            const attempts = hasRoom() ? await tries.each(stage, batch) : [];
            for (const [i, question] of batch.entries())
              if (attempts[i]) this.#results.set(question, passed(attempts[i]));
          }
        });
      if (own.some((one) => served.has(one) && this.#results.get(one)))
        for (const { subject } of others) beside.add(subject);
    }
    return { passed: ended(true), failed: ended(false), beside: [...beside] };
  }

  /** Other drafts can crowd this one out of a context, or keep in what it would push out. Such a try says nothing of it. */
  #shows(question: Question, [without, withIt]: readonly [Stage, Stage]): boolean {
    const context = this.#contexts.get(question);
    if (context === undefined) return false;
    const linesOf = (text: string): Set<string> => new Set(text.split("\n"));
    const [before, after] = [linesOf(without.contextFor(question)), linesOf(withIt.contextFor(question))];
    const shared = linesOf(context);
    const changed = [...before, ...after].filter((line) => before.has(line) !== after.has(line));
    return changed.length > 0 && changed.every((line) => shared.has(line) === after.has(line));
  }

  /** Drafts that cannot stand in one catalog are each tried alone. */
  async #onStage(drafts: readonly GapDraft[], work: (stage: Stage) => Promise<void>): Promise<void> {
    await this.setup.withStage(stack(drafts.flatMap(({ changes }) => changes)), work).catch((error: unknown) => {
      if (!(error instanceof MetamendError) || error instanceof OutageError) throw error;
    });
  }
}
