import { chunks, groupBy } from "../core/collections.js";
import { FieldError, InputError } from "../core/errors.js";
import { hashText, newId } from "../core/fingerprint.js";
import { gist } from "../core/words.js";
import { sql } from "../store/kysely.js";
import type { Store } from "../store/store.js";
import { threaded } from "./conversations/threads.js";
import type { Question } from "./question.js";

const MAX_NAME = 100;

export interface StoredSuite {
  readonly id: string;
  readonly name: string;
}

/** How many of a suite's questions there are of each sort. */
export interface SuiteCounts {
  readonly size: number;
  /** With an expected query. */
  readonly queries: number;
  /** With no expected answer of any kind. */
  readonly unchecked: number;
  /** Runs leave these out. */
  readonly unconfirmed: number;
}

/** The suites that are kept in the store, for the browser. The command line reads its own from files. */
export class StoredSuites {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(given: string, questions: readonly Question[], id: string = newId("s")): Promise<StoredSuite> {
    const name = given.trim();
    return this.#atomically(async (suites, store) => {
      if (name === "" || name.length > MAX_NAME)
        throw new FieldError("name", `Give it a name of up to ${MAX_NAME} characters.`);
      if ((await suites.list()).some((other) => other.name === name))
        throw new FieldError("name", `There is a suite called "${name}" already.`);
      const { db, workspaceId: workspace_id } = store;
      const number = await store.takeNumbers(1);
      await db.insertInto("suites").values({ workspace_id, id, name, number }).execute();
      const rows = questions.map((question, position) => ({
        workspace_id,
        suite_id: id,
        id: question.id,
        position,
        body: JSON.stringify(question),
      }));
      for (const part of chunks(rows, 500)) await db.insertInto("suite_questions").values(part).execute();
      return { id, name };
    });
  }

  /** Adds it, or gives the suite of that name these questions in place of its own. */
  put(name: string, questions: readonly Question[]): Promise<StoredSuite> {
    return this.#atomically(async (suites) => {
      const old = (await suites.list()).find((suite) => suite.name === name.trim());
      if (old) await suites.remove(old);
      return suites.add(name, questions, old?.id);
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

  async counts({ id }: StoredSuite): Promise<SuiteCounts> {
    // A quote inside a question's text is escaped, so these patterns match only its fields.
    const having = (...fields: string[]) => {
      const tests = fields.map((field) => sql`body LIKE ${`%${field}%`}`);
      return sql`COUNT(CASE WHEN ${sql.join(tests, sql` AND `)} THEN 1 END)`;
    };
    const blank = ['"sql":[]', '"rows":null', '"unanswerable":false'];
    const row = await this.#questions(id)
      .select([
        sql`COUNT(*)`.as("size"),
        having('"sql":["').as("queries"),
        sql`${having(...blank)} - ${having(...blank, '"ambiguous":true')}`.as("unchecked"),
        having('"unconfirmed":"').as("unconfirmed"),
      ])
      .executeTakeFirstOrThrow();
    return {
      size: Number(row.size),
      queries: Number(row.queries),
      unchecked: Number(row.unchecked),
      unconfirmed: Number(row.unconfirmed),
    };
  }

  /** How many questions come before this one. Undefined if the suite lacks it. */
  async placeOf(suite: StoredSuite, id: string): Promise<number | undefined> {
    const own = await this.#questions(suite.id).select("position").where("id", "=", id).executeTakeFirst();
    const before = own && this.#questions(suite.id).where("position", "<", own.position);
    return before && Number((await before.select(sql`COUNT(*)`.as("n")).executeTakeFirstOrThrow()).n);
  }

  async questions({ id }: StoredSuite, offset = 0, limit: number = Number.MAX_SAFE_INTEGER): Promise<Question[]> {
    const rows = await this.#questions(id).select("body").orderBy("position").limit(limit).offset(offset).execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  /** It changes whenever one of its questions does. */
  async digest({ id }: StoredSuite): Promise<string> {
    const rows = await this.#questions(id).select("body").orderBy("position").execute();
    return hashText(rows.map(({ body }) => body).join("\n"));
  }

  async find(suite: StoredSuite, id: string): Promise<Question | undefined> {
    const row = await this.#questions(suite.id).select("body").where("id", "=", id).executeTakeFirst();
    return row && JSON.parse(row.body);
  }

  async question(suite: StoredSuite, id: string): Promise<Question> {
    const found = await this.find(suite, id);
    if (found) return found;
    throw new InputError("question_not_found", `${suite.name} has no question "${id}".`);
  }

  /** Whether any suite holds out a question of these words. */
  async holdsOut(words: string): Promise<boolean> {
    // The pattern only spares parsing the other suites.
    const holding = this.#questions().select("suite_id").where("body", "like", '%"holdout":true%');
    const rows = await this.#questions().select(["suite_id", "body"]).where("suite_id", "in", holding).execute();
    const suites = [...groupBy(rows, (row) => row.suite_id).values()];
    const questions = suites.flatMap((own) => threaded(own.map(({ body }): Question => JSON.parse(body))));
    return questions.some(({ holdout, question }) => holdout && gist(question) === gist(words));
  }

  /** A question with a new id goes last. */
  save({ id: suite_id }: StoredSuite, question: Question): Promise<void> {
    return this.#atomically(async (suites, { db, workspaceId: workspace_id }) => {
      const places = suites.#questions(suite_id).select("position");
      const last = await places.orderBy("position", "desc").limit(1).executeTakeFirst();
      const body = JSON.stringify(question);
      await db
        .insertInto("suite_questions")
        .values({ workspace_id, suite_id, id: question.id, position: (last?.position ?? -1) + 1, body })
        .onConflict((conflict) => conflict.columns(["workspace_id", "suite_id", "id"]).doUpdateSet({ body }))
        .execute();
    });
  }

  async removeQuestion({ id: suite_id }: StoredSuite, id: string): Promise<void> {
    await this.#deleting("suite_questions").where("suite_id", "=", suite_id).where("id", "=", id).execute();
  }

  /** Its runs keep their own copies of the questions. */
  remove({ id }: StoredSuite): Promise<void> {
    return this.#atomically(async (suites) => {
      await suites.#deleting("suite_questions").where("suite_id", "=", id).execute();
      await suites.#deleting("suites").where("id", "=", id).execute();
    });
  }

  #atomically<T>(work: (suites: StoredSuites, store: Store) => Promise<T>): Promise<T> {
    return this.#store.transaction((store) => work(new StoredSuites(store), store));
  }

  #deleting(table: "suites" | "suite_questions") {
    return this.#store.db.deleteFrom(table).where("workspace_id", "=", this.#store.workspaceId);
  }

  #suites() {
    const { db, workspaceId } = this.#store;
    return db.selectFrom("suites").select(["id", "name"]).where("workspace_id", "=", workspaceId);
  }

  /** Of one suite, or of all. */
  #questions(suite?: string) {
    const all = this.#store.db.selectFrom("suite_questions").where("workspace_id", "=", this.#store.workspaceId);
    return suite === undefined ? all : all.where("suite_id", "=", suite);
  }
}
