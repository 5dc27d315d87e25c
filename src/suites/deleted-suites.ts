import { InputError, RefusedError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { count } from "../core/prose.js";
import { audit } from "../store/audit.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import { turnsFrom } from "./conversations/threads.js";
import { sayingOf } from "./identity.js";
import type { Question } from "./question.js";
import { type StoredSuite, StoredSuites } from "./stored-suites.js";

export const DAYS_KEPT = 30;

/** A suite, or one question of it, that can still be restored. */
export interface Deleted {
  readonly id: string;
  /** The suite's name, or the question's words. */
  readonly title: string;
  readonly at: string;
}

interface Rows {
  readonly suite: Tables["suites"] | undefined;
  readonly questions: readonly Tables["suite_questions"][];
  /** The ids of the questions in the same words that a deleted one stood beside, as they may in a file. */
  readonly twins?: readonly string[];
}

/** Deletes suites and their questions so that they can be put back, as they were and where they were. */
export class DeletedSuites {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Gives the id to restore it by. Its runs keep their own copies of the questions. */
  deleteSuite(suite: StoredSuite, actor: string): Promise<string | undefined> {
    return this.#store.transaction(async (store) => {
      const [row] = await store.rows("suites", { id: suite.id });
      const questions = await store.rows("suite_questions", { suite_id: suite.id });
      await new StoredSuites(store).remove(suite);
      if (!row) return undefined;
      const detail = `It had ${count(questions.length, "question")}.`;
      await audit(store, { ...about(suite), actor, action: "suite-deleted", detail });
      return keep(store, "", suite.name, { suite: row, questions });
    });
  }

  /** The turns that follow it go with it. Gives the id to restore them by, or undefined if it was gone already. */
  deleteQuestion(suite: StoredSuite, id: string, actor: string): Promise<string | undefined> {
    return this.#store.transaction(async (store) => {
      const question = await new StoredSuites(store).find(suite, id);
      if (!question) return undefined;
      const turns = [question, ...turnsFrom(id, await new StoredSuites(store).questions(suite))];
      const questions: Tables["suite_questions"][] = [];
      for (const turn of turns) {
        questions.push(...(await store.rows("suite_questions", { suite_id: suite.id, id: turn.id })));
        await store.delete("suite_questions", { suite_id: suite.id, id: turn.id });
        await audit(store, { ...about(suite), actor, action: "question-deleted", text: turn.question });
      }
      const deleted = await store.rows("deleted_suites", { from_suite: suite.id });
      const gone = deleted.map(({ body }): Rows => JSON.parse(body)).filter(({ twins }) => twins?.includes(id));
      const twins = [...(await worded(store, suite, question)), ...gone.flatMap((rows) => rows.questions)];
      return keep(
        store,
        suite.id,
        turns[1] ? `${question.question} (with ${count(turns.length - 1, "later turn")})` : question.question,
        {
          suite: undefined,
          questions,
          twins: twins.map(({ id }) => id),
        },
      );
    });
  }

  /** The questions that were deleted from a suite, or with none given, the whole suites. Newest first. */
  list(from?: StoredSuite): Promise<Deleted[]> {
    const rows = this.#store
      .select("deleted_suites", { from_suite: from?.id ?? "" })
      .where("created_at", ">", cutoff());
    return rows.select(["id", "title", "created_at as at"]).orderBy("number", "desc").execute();
  }

  /** Gives the suite's id, and the question's. A name or an id that has been taken since gives way to a new one. */
  restore(id: string, actor: string): Promise<{ suite: string; question: string | undefined }> {
    return this.#store.transaction(async (store) => {
      const [row] = await store.rows("deleted_suites", { id });
      if (!row || row.created_at <= cutoff())
        throw new InputError(
          "deleted_not_found",
          `It has been restored already, or it was deleted more than ${DAYS_KEPT} days ago.`,
        );
      await store.delete("deleted_suites", { id });
      const { suite, questions, twins }: Rows = JSON.parse(row.body);
      const shelf = new StoredSuites(store);
      if (suite) {
        const taken = (await shelf.list()).map(({ name }) => name);
        let { name } = suite;
        for (let copy = 2; taken.includes(name); copy++) name = `${suite.name} (${copy})`;
        await store.insert("suites", [{ ...suite, name }]);
        await store.insert("suite_questions", questions);
        await audit(store, { ...about({ id: suite.id, name }), actor, action: "suite-restored" });
        return { suite: suite.id, question: undefined };
      }
      const home = await shelf.get(row.from_suite);
      const first: Question = JSON.parse(questions[0]?.body ?? "");
      if (first.follows !== undefined && !(await shelf.find(home, first.follows)))
        throw new RefusedError(
          "question_not_found",
          "The turn that it follows has been deleted. Restore that one first.",
        );
      if ((await worded(store, home, first)).some(({ id }) => !twins?.includes(id)))
        throw new RefusedError(
          "question_exists",
          `${home.name} has this question already. Edit that one instead, or delete it and then restore this one.`,
        );
      const ids = new Map<string | undefined, string>();
      for (const old of questions) {
        const question = (await shelf.find(home, old.id)) ? newId("q") : old.id;
        const was: Question = JSON.parse(old.body);
        const own = { ...was, id: question, follows: ids.get(was.follows) ?? was.follows };
        ids.set(old.id, question);
        if (await store.count("suite_questions", { suite_id: home.id, position: old.position }))
          await shelf.save(home, own);
        else await store.insert("suite_questions", [{ ...old, id: question, body: JSON.stringify(own) }]);
      }
      await audit(store, { ...about(home), actor, action: "question-restored", text: row.title });
      return { suite: home.id, question: ids.get(first.id) };
    });
  }
}

async function worded(store: Store, suite: StoredSuite, own: Question): Promise<{ readonly id: string }[]> {
  const saying = sayingOf(own);
  return (await new StoredSuites(store).questions(suite)).filter((other) => sayingOf(other) === saying);
}

function about({ id, name }: StoredSuite): { subject: string; target: string } {
  return { subject: id, target: name };
}

function cutoff(): string {
  return new Date(Date.now() - DAYS_KEPT * 86_400_000).toISOString();
}

async function keep(store: Store, from_suite: string, title: string, rows: Rows): Promise<string> {
  const expired = await store.select("deleted_suites").select("id").where("created_at", "<=", cutoff()).execute();
  await store.delete("deleted_suites", { id: expired.map(({ id }) => id) });
  const stamp = await store.stamp("d");
  await store.insert("deleted_suites", [{ ...stamp, from_suite, title, body: JSON.stringify(rows) }]);
  return stamp.id;
}
