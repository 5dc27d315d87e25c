import { chunks } from "../core/collections.js";
import { FieldError, InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { gist } from "../core/words.js";
import type { Store } from "../store/store.js";
import { newQuestion, type Question } from "./question.js";

const MAX_NAME = 100;

export interface StoredSuite {
  readonly id: string;
  readonly name: string;
}

/** The suites that are kept in the store, for the browser. The command line reads its own from files. */
export class StoredSuites {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(given: string, questions: readonly Question[], id: string = newId("s")): Promise<StoredSuite> {
    const name = given.trim();
    return this.#store.transaction(async (store) => {
      if (name === "" || name.length > MAX_NAME)
        throw new FieldError("name", `Give it a name of up to ${MAX_NAME} characters.`);
      if ((await new StoredSuites(store).list()).some((other) => other.name === name))
        throw new FieldError("name", `There is a suite called "${name}" already.`);
      const { db, workspaceId: workspace_id } = store;
      const suite = { id, name };
      await db
        .insertInto("suites")
        .values({ workspace_id, ...suite, number: await store.takeNumbers(1) })
        .execute();
      const rows = questions.map((question, position) => ({
        workspace_id,
        suite_id: suite.id,
        id: question.id,
        position,
        body: JSON.stringify(question),
      }));
      for (const part of chunks(rows, 500)) await db.insertInto("suite_questions").values(part).execute();
      return suite;
    });
  }

  /** Adds it, or gives the suite of that name these questions in place of its own. */
  put(name: string, questions: readonly Question[]): Promise<StoredSuite> {
    return this.#store.transaction(async (store) => {
      const shelf = new StoredSuites(store);
      const old = (await shelf.list()).find((suite) => suite.name === name.trim());
      if (old) await shelf.remove(old);
      return shelf.add(name, questions, old?.id);
    });
  }

  list(): Promise<StoredSuite[]> {
    return this.#suites().orderBy("number").execute();
  }

  async get(id: string): Promise<StoredSuite> {
    const suite = await this.#suites().where("id", "=", id).executeTakeFirst();
    if (suite) return suite;
    throw new InputError("suite_not_found", "There is no such suite.");
  }

  async size({ id }: StoredSuite): Promise<number> {
    const { size } = await this.#questions(id)
      .select((row) => row.fn.countAll().as("size"))
      .executeTakeFirstOrThrow();
    return Number(size);
  }

  async questions({ id }: StoredSuite, offset = 0, limit: number = Number.MAX_SAFE_INTEGER): Promise<Question[]> {
    const rows = await this.#questions(id).select("body").orderBy("position").limit(limit).offset(offset).execute();
    return rows.map(({ body }) => newQuestion(JSON.parse(body)));
  }

  async question(suite: StoredSuite, id: string): Promise<Question> {
    const row = await this.#questions(suite.id).select("body").where("id", "=", id).executeTakeFirst();
    if (row) return newQuestion(JSON.parse(row.body));
    throw new InputError("question_not_found", `${suite.name} has no question "${id}".`);
  }

  /** Whether any suite holds out a question of these words. */
  async holdsOut(question: string): Promise<boolean> {
    const { db, workspaceId } = this.#store;
    const rows = await db
      .selectFrom("suite_questions")
      .select("body")
      .where("workspace_id", "=", workspaceId)
      .where("body", "like", '%"holdout":true%')
      .execute();
    return rows.some(({ body }) => gist(JSON.parse(body).question) === gist(question));
  }

  /** A question with a new id goes last. */
  save({ id: suite_id }: StoredSuite, question: Question): Promise<void> {
    return this.#store.transaction(async (store) => {
      const last = await new StoredSuites(store)
        .#questions(suite_id)
        .select("position")
        .orderBy("position", "desc")
        .limit(1)
        .executeTakeFirst();
      const body = JSON.stringify(question);
      await store.db
        .insertInto("suite_questions")
        .values({
          workspace_id: store.workspaceId,
          suite_id,
          id: question.id,
          position: (last?.position ?? -1) + 1,
          body,
        })
        .onConflict((conflict) => conflict.columns(["workspace_id", "suite_id", "id"]).doUpdateSet({ body }))
        .execute();
    });
  }

  async removeQuestion({ id: suite_id }: StoredSuite, id: string): Promise<void> {
    const { db, workspaceId: workspace_id } = this.#store;
    await db
      .deleteFrom("suite_questions")
      .where((row) => row.and({ workspace_id, suite_id, id }))
      .execute();
  }

  /** Its runs keep their own copies of the questions. */
  remove({ id }: StoredSuite): Promise<void> {
    return this.#store.transaction(async ({ db, workspaceId: workspace_id }) => {
      await db
        .deleteFrom("suite_questions")
        .where((row) => row.and({ workspace_id, suite_id: id }))
        .execute();
      await db
        .deleteFrom("suites")
        .where((row) => row.and({ workspace_id, id }))
        .execute();
    });
  }

  #suites() {
    return this.#store.db
      .selectFrom("suites")
      .select(["id", "name"])
      .where("workspace_id", "=", this.#store.workspaceId);
  }

  #questions(suite: string) {
    return this.#store.db
      .selectFrom("suite_questions")
      .where("workspace_id", "=", this.#store.workspaceId)
      .where("suite_id", "=", suite);
  }
}
