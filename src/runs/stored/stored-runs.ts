import { chunks, groupBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { newId } from "../../core/fingerprint.js";
import { type Summary, summarise, type Verdict } from "../../judge/verdict.js";
import { sql } from "../../store/kysely.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables.js";
import { newQuestion, type Question } from "../../suites/question.js";
import type { Attempt, Result } from "../attempt/attempt.js";
import { parseAttempt } from "../attempt/attempt.js";
import { assembleRun, PLAN_DEFAULTS, type Run, type RunPlan, type RunRecord } from "../run.js";

/** One question's place in a run. Repeats count from 0. */
export interface Slot {
  readonly question: Question;
  readonly repeat: number;
  /** An attempt at it that met an outage. */
  readonly earlier?: Attempt | undefined;
}

export interface OpenSlot extends Slot {
  /** Among all of the run's slots, in the order in which they are made. */
  readonly place: number;
}

/** Runs in the store. A run keeps its own copy of its questions, so it outlives changes to the suite's file. */
export class StoredRuns {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  start({ suite, ...plan }: RunPlan, questions: readonly Question[]): Promise<string> {
    return this.#store.transaction(async (store) => {
      const id = newId("run");
      const { db, workspaceId: workspace_id } = store;
      const row = { id, number: await store.takeNumbers(1), created_at: new Date().toISOString(), note: null };
      await db
        .insertInto("runs")
        .values({ workspace_id, ...row, status: "unfinished", body: JSON.stringify({ suite, ...plan }) })
        .execute();
      const rows = questions.map((question, position) => ({
        workspace_id,
        run_id: id,
        id: question.id,
        position,
        body: JSON.stringify(question),
      }));
      for (const part of chunks(rows, 500)) await db.insertInto("run_questions").values(part).execute();
      return id;
    });
  }

  /** `milliseconds` is added to the time that the run has taken. */
  setStatus(id: string, status: RunRecord["status"], note: string | null, milliseconds = 0): Promise<void> {
    return this.#store.transaction(async (store) => {
      const { db, workspaceId: workspace_id } = store;
      await db
        .updateTable("runs")
        .set({ status, note, milliseconds: sql<number>`COALESCE(milliseconds, 0) + ${Math.round(milliseconds)}` })
        .where((row) => row.and({ workspace_id, id }))
        .execute();
      await new StoredRuns(store).forgetOverview(id);
    });
  }

  async forgetOverview(run_id: string): Promise<void> {
    const { db, workspaceId: workspace_id } = this.#store;
    await db
      .deleteFrom("run_digests")
      .where((row) => row.and({ workspace_id, run_id }))
      .execute();
  }

  /** Newest first. */
  async records(offset: number, limit: number, { suitesOnly = false } = {}): Promise<RunRecord[]> {
    // A plan's JSON starts with its suite.
    const runs = this.#runs().$if(suitesOnly, (query) => query.where("body", "not like", '{"suite":null%'));
    return (await runs.limit(limit).offset(offset).execute()).map(toRecord);
  }

  /** One question's result, without reading the rest of its run. */
  async result(record: RunRecord, id: string): Promise<{ question: Question; result: Result }> {
    const [question] = await this.questions(record.id, [id]);
    const rows = await this.#attempts(record.id)
      .select("body")
      .where("question_id", "=", id)
      .orderBy("repeat")
      .execute();
    const [result] = assembleRun(record, question ? [question] : [], () =>
      rows.map(({ body }) => parseAttempt(body)),
    ).results;
    if (question && result) return { question, result };
    throw new InputError("question_not_found", `${record.id} has no question "${id}".`);
  }

  /** The latest run if no id is given. */
  async record(id?: string): Promise<RunRecord> {
    const row = await this.#runs()
      .$if(id !== undefined, (query) => query.where("id", "=", id ?? ""))
      .executeTakeFirst();
    if (row) return toRecord(row);
    const problem = id
      ? `There is no run ${id}. "metamend runs" lists them.`
      : 'There is no run yet. Start one with "metamend run SUITE".';
    throw new InputError("run_not_found", problem);
  }

  async load(id?: string): Promise<Run> {
    const record = await this.record(id);
    const rows = await this.#attempts(record.id).select(["question_id", "body"]).orderBy("repeat").execute();
    const byQuestion = groupBy(rows, (row) => row.question_id);
    return assembleRun(record, await this.questions(record.id), (question) =>
      (byQuestion.get(question.id) ?? []).map(({ body }) => parseAttempt(body)),
    );
  }

  /** Newest first, each with the verdicts of its attempts. */
  async list(limit: number): Promise<(RunRecord & { attempts: Summary })[]> {
    const records = await this.records(0, limit);
    return Promise.all(
      records.map(async (record) => {
        const rows = await this.#attempts(record.id)
          .select(["verdict", sql<boolean | number>`body NOT LIKE '%"checked":false%'`.as("checked")])
          .$narrowType<{ verdict: Verdict }>()
          .execute();
        return { ...record, attempts: summarise(rows.map((row) => ({ ...row, checked: Boolean(row.checked) }))) };
      }),
    );
  }

  /** All of them, or only those with these few ids. */
  async questions(run_id: string, ids?: readonly string[]): Promise<Question[]> {
    const { db, workspaceId: workspace_id } = this.#store;
    const rows = await db
      .selectFrom("run_questions")
      .select("body")
      .where((row) => row.and({ workspace_id, run_id }))
      .$if(ids !== undefined, (query) => query.where("id", "in", ["", ...(ids ?? [])]))
      .orderBy("position")
      .execute();
    return rows.map(({ body }) => newQuestion(JSON.parse(body)));
  }

  /** The slots with no attempt yet, or with one that met an outage. */
  async openSlots({ id, repeat }: RunRecord): Promise<OpenSlot[]> {
    const rows = await this.#attempts(id).select(["question_id", "repeat"]).where("verdict", "<>", "error").execute();
    const failed = await this.#attempts(id).selectAll().where("verdict", "=", "error").execute();
    const done = new Set(rows.map((row) => `${row.repeat} ${row.question_id}`));
    const earlier = new Map(failed.map((row) => [`${row.repeat} ${row.question_id}`, parseAttempt(row.body)]));
    const questions = await this.questions(id);
    // Every question gets its first try before any gets a second, so a run that stops has covered the most.
    return Array.from({ length: repeat }, (_, i) =>
      questions
        .map((question, position) => ({
          question,
          repeat: i,
          place: i * questions.length + position,
          earlier: earlier.get(`${i} ${question.id}`),
        }))
        .filter(({ question }) => !done.has(`${i} ${question.id}`)),
    ).flat();
  }

  /** The runs of one suite, newest first. */
  async ofSuite(suite: string, limit: number): Promise<RunRecord[]> {
    const start = `{"suite":${JSON.stringify(suite)},`;
    const runs = this.#runs().where(sql<string>`substr(body, 1, ${sql.lit([...start].length)})`, "=", start);
    return (await runs.limit(limit).execute()).map(toRecord);
  }

  #runs() {
    const { db, workspaceId } = this.#store;
    return db.selectFrom("runs").selectAll().where("workspace_id", "=", workspaceId).orderBy("number", "desc");
  }

  #attempts(runId: string) {
    const { db, workspaceId } = this.#store;
    return db.selectFrom("attempts").where("workspace_id", "=", workspaceId).where("run_id", "=", runId);
  }
}

function toRecord({ id, created_at, status, note, body, milliseconds }: Tables["runs"]): RunRecord {
  const plan: Omit<RunPlan, keyof typeof PLAN_DEFAULTS> = JSON.parse(body);
  return {
    id,
    createdAt: created_at,
    status: status as RunRecord["status"],
    note,
    milliseconds,
    ...PLAN_DEFAULTS,
    ...plan,
  };
}
