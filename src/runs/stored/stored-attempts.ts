import { chunks, unique } from "../../core/collections.js";
import { hashText } from "../../core/fingerprint.js";
import type { Store } from "../../store/store.js";
import type { Question } from "../../suites/question.js";
import { type Attempt, parseAttempt } from "../attempt/attempt.js";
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
      const { db, workspaceId: workspace_id } = store;
      const latest = unique(made.toReversed(), ({ question, repeat }) => `${repeat} ${question.id}`).reverse();
      for (const part of chunks(latest, 500)) {
        await new StoredAttempts(store).saveContexts(part);
        const own = ({ question }: Slot) => ({ workspace_id, run_id, question_id: question.id });
        await db
          .insertInto("attempts")
          .values(
            part.map((item) => ({
              ...own(item),
              repeat: item.repeat,
              verdict: item.attempt.verdict,
              body: JSON.stringify(item.attempt),
            })),
          )
          .onConflict((conflict) =>
            conflict
              .columns(["workspace_id", "run_id", "question_id", "repeat"])
              .doUpdateSet(({ ref }) => ({ verdict: ref("excluded.verdict"), body: ref("excluded.body") }))
              .where("attempts.verdict", "=", "error"),
          )
          .execute();
        const answered = part.flatMap((item) =>
          item.attempt.inputs ? { ...own(item), key: keyOf(item, item.attempt.inputs) } : [],
        );
        if (answered.length === 0) continue;
        await db
          .insertInto("latest_answers")
          .values(unique(answered, ({ key }) => key))
          .onConflict((conflict) =>
            conflict
              .columns(["workspace_id", "key"])
              .doUpdateSet(({ ref }) => ({ run_id, question_id: ref("excluded.question_id") })),
          )
          .execute();
      }
    });
  }

  async saveContexts(made: readonly Examined[]): Promise<void> {
    const { db, workspaceId: workspace_id } = this.#store;
    const rows = made.flatMap(({ attempt: { context }, contextText: text }) =>
      context && text !== null ? { workspace_id, id: context.id, text } : [],
    );
    if (rows.length === 0) return;
    await db
      .insertInto("contexts")
      .values(unique(rows, ({ id }) => id))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async contextText(id: string | undefined): Promise<string | null> {
    if (id === undefined) return null;
    const { db, workspaceId: workspace_id } = this.#store;
    const row = await db
      .selectFrom("contexts")
      .select("text")
      .where((where) => where.and({ workspace_id, id }))
      .executeTakeFirst();
    return row?.text ?? null;
  }

  async find(run_id: string, question_id: string, repeat: number): Promise<Earlier | undefined> {
    const { db, workspaceId: workspace_id } = this.#store;
    const row = await db
      .selectFrom("attempts")
      .select("body")
      .where((where) => where.and({ workspace_id, run_id, question_id, repeat }))
      .executeTakeFirst();
    return row && { run: run_id, attempt: parseAttempt(row.body) };
  }

  /** The last attempt, in any run, at the same question and expected answer and from one of these inputs. */
  async latest(slot: Slot, inputs: readonly string[]): Promise<Earlier | undefined> {
    const { db, workspaceId: workspace_id } = this.#store;
    for (const one of inputs) {
      const row = await db
        .selectFrom("latest_answers")
        .select(["run_id", "question_id"])
        .where((where) => where.and({ workspace_id, key: keyOf(slot, one) }))
        .executeTakeFirst();
      const found = row && (await this.find(row.run_id, row.question_id, slot.repeat));
      if (found?.attempt.inputs === one) return found;
    }
    return undefined;
  }
}

/** Each repeat has a key of its own, so that no answer stands in for two tries. */
function keyOf({ question, repeat }: Slot, inputs: string): string {
  const { sql, rows, ordered, tolerance, strict, unanswerable }: Question = question;
  // Stored keys hold a share as a bare number.
  const within = tolerance?.relative ?? tolerance;
  return hashText(JSON.stringify([inputs, repeat, sql, rows, ordered, within, strict, unanswerable]));
}
