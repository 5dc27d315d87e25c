import { chunks, groupBy, unique } from "../../core/collections.js";
import { hashText } from "../../core/fingerprint.js";
import { counted } from "../../judge/verdict.js";
import type { Store } from "../../store/store.js";
import type { Question } from "../../suites/question.js";
import { type Attempt, type MarkedWrong, wasAnswered } from "../attempt/attempt.js";
import type { Examined } from "../attempt/examiner.js";
import type { Slot } from "./stored-runs.js";

/** An attempt, with the run that made it. */
export interface Earlier {
  readonly run: string;
  readonly attempt: Attempt;
}

/** Attempts in the store, one at a time, with the contexts that they saw. */
export class StoredAttempts {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** A second attempt at a slot replaces only one that met an outage. So a worker that was taken for dead changes no verdict. */
  save(run_id: string, made: readonly (Slot & Examined)[]): Promise<void> {
    return this.#store.transaction(async (store) => {
      const latest = unique(made.toReversed(), ({ question, repeat }) => `${repeat} ${question.id}`).reverse();
      await new StoredAttempts(store).saveContexts(latest);
      const rows = latest.map(({ question, repeat, attempt }) => ({
        ...{ run_id, question_id: question.id, repeat },
        ...{ verdict: counted(attempt), context_id: attempt.context?.id, body: JSON.stringify(attempt) },
      }));
      for (const [repeat, same] of groupBy(rows, (row) => row.repeat))
        for (const part of chunks(same, 500))
          await store.delete("attempts", {
            run_id,
            repeat,
            verdict: "error",
            question_id: part.map((row) => row.question_id),
          });
      await store.insert("attempts", rows, "skip");
      const answers = latest.flatMap((item) =>
        item.attempt.inputs ? { run_id, question_id: item.question.id, key: keyOf(item, item.attempt.inputs) } : [],
      );
      const distinct = unique(answers, ({ key }) => key);
      await store.insert("latest_answers", distinct, { replace: ["key"] });
    });
  }

  /** Another judgement of the one answer that a question has in a run. Its context is stored already. */
  async replace(run_id: string, question: Question, attempt: Attempt): Promise<void> {
    await this.#store.delete("attempts", { run_id, question_id: question.id });
    await this.save(run_id, [{ question, repeat: 0, attempt, contextText: null }]);
  }

  /** Their verdicts stay. */
  async noteWrong(run_id: string, question_id: string, markedWrong: MarkedWrong): Promise<void> {
    for (const { repeat, body } of await this.#store.rows("attempts", { run_id, question_id })) {
      const noted = JSON.stringify({ ...JSON.parse(body), markedWrong });
      await this.#store.update("attempts", { run_id, question_id, repeat }, { body: noted });
    }
  }

  /** Takes away each note that points to this run's diagnosis, and gives the runs that had one. */
  async forgetWrong(diagnosedIn: string): Promise<string[]> {
    const naming = this.#store.select("attempts").selectAll().where("body", "like", `%"markedWrong":%${diagnosedIn}%`);
    const runs: string[] = [];
    for (const { run_id, question_id, repeat, body } of await naming.execute()) {
      const { markedWrong, ...attempt }: Attempt = JSON.parse(body);
      if (markedWrong?.run !== diagnosedIn) continue;
      await this.#store.update("attempts", { run_id, question_id, repeat }, { body: JSON.stringify(attempt) });
      runs.push(run_id);
    }
    return unique(runs);
  }

  saveContexts(made: readonly Examined[]): Promise<void> {
    const seen = made.flatMap(({ attempt: { context }, contextText: text }) =>
      context && text !== null ? { id: context.id, text } : [],
    );
    const distinct = unique(seen, ({ id }) => id);
    return this.#store.insert("contexts", distinct, "skip");
  }

  /** Whether the agent has answered anything in the run. With `ofWarehouse`, an expected query that failed counts too. */
  async hasResults(run_id: string, { ofWarehouse }: { readonly ofWarehouse: boolean }): Promise<boolean> {
    const withVerdict = (verdict: string[]) => this.#store.select("attempts", { run_id, verdict }).select("body");
    if (
      await withVerdict(["pass", "fail", ...(ofWarehouse ? ["unjudged"] : [])])
        .limit(1)
        .executeTakeFirst()
    )
      return true;
    return (await withVerdict(["unjudged", "error"]).execute()).some(({ body }) => wasAnswered(JSON.parse(body)));
  }

  async contextText(id: string | undefined): Promise<string | null> {
    return (await this.#store.rows("contexts", { id: id ?? [] }))[0]?.text ?? null;
  }

  async find(run_id: string, question_id: string, repeat: number): Promise<Earlier | undefined> {
    const [row] = await this.#store.rows("attempts", { run_id, question_id, repeat });
    return row && { run: run_id, attempt: JSON.parse(row.body) };
  }

  /** The last attempt, in any run, at the same question and expected answer and from one of these inputs. */
  async latest(slot: Slot, inputs: readonly string[]): Promise<Earlier | undefined> {
    for (const one of inputs) {
      const [row] = await this.#store.rows("latest_answers", { key: keyOf(slot, one) });
      const found = row && (await this.find(row.run_id, row.question_id, slot.repeat));
      if (found?.attempt.inputs === one) return found;
    }
    return undefined;
  }
}

/** Each repeat has a key of its own, so that no answer stands in for two tries. */
function keyOf({ question, repeat }: Slot, inputs: string): string {
  const { sql, rows, ordered, tolerance, strict, unanswerable } = question;
  // Keys are stored, so a change in how one is made would have every question asked again.
  const within = tolerance?.relative ?? tolerance;
  return hashText(JSON.stringify([inputs, repeat, sql, rows, ordered, within, strict, unanswerable]));
}
