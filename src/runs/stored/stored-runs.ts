import { groupBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { type Summary, total, type Verdict } from "../../judge/verdict.js";
import { sql } from "../../store/kysely.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables.js";
import { conversationOf } from "../../suites/conversations/threads.js";
import type { Question } from "../../suites/question.js";
import type { Attempt, Result } from "../attempt/attempt.js";
import { assembleRun, type Run, type RunPlan, type RunRecord } from "../run.js";

/** One question's place in a run. Repeats count from 0. */
export interface Slot {
  readonly question: Question;
  readonly repeat: number;
  /** An attempt at it that met an outage. */
  readonly earlier?: Attempt | undefined;
}

export interface OpenSlot extends Slot {
  /** Among all of the run's slots, in the order in which they are made. The turns of a conversation share one. */
  readonly place: number;
}

export interface ListedRun extends RunRecord {
  /** The verdicts of those that are stored. */
  readonly attempts: Summary;
  /** The attempts that met an outage, and those that the run was stopped before. */
  readonly outages: number;
  readonly notAsked: number;
}

/** Runs in the store. A run keeps its own copy of its questions, so it outlives changes to the suite's file. */
export class StoredRuns {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  start(plan: RunPlan, questions: readonly Question[]): Promise<string> {
    return this.#store.transaction(async (store) => {
      const { id, ...stamp } = await store.stamp("run");
      await store.insert("runs", [
        { id, ...stamp, suite: plan.suite, status: "unfinished", body: JSON.stringify(plan) },
      ]);
      const rows = questions.map((one, position) => ({ run_id: id, id: one.id, position, body: JSON.stringify(one) }));
      await store.insert("run_questions", rows);
      return id;
    });
  }

  async replaceQuestion(run_id: string, question: Question): Promise<void> {
    await this.#store.update("run_questions", { run_id, id: question.id }, { body: JSON.stringify(question) });
  }

  /** What its results were made with must stay as it is. */
  async replan({ id, createdAt, status, note, milliseconds, ...plan }: RunRecord): Promise<void> {
    await this.#store.update("runs", { id }, { body: JSON.stringify(plan) });
  }

  /** `spent` is added to the milliseconds that the run has taken. */
  setStatus(id: string, status: RunRecord["status"], note: string | null, spent = 0): Promise<void> {
    return this.#store.transaction(async (store) => {
      const [old] = await store.rows("runs", { id });
      await store.update("runs", { id }, { status, note, milliseconds: (old?.milliseconds ?? 0) + Math.round(spent) });
      await new StoredRuns(store).forgetOverview(id);
    });
  }

  forgetOverview(run_id: string): Promise<void> {
    return this.#store.delete("run_digests", { run_id });
  }

  /** Newest first. */
  async records(offset: number, limit: number, { suitesOnly = false } = {}): Promise<RunRecord[]> {
    const runs = this.#runs().$if(suitesOnly, (query) => query.where("suite", "is not", null));
    return (await runs.limit(limit).offset(offset).execute()).map(toRecord);
  }

  /** The runs of one suite, newest first. */
  async ofSuite(suite: string, limit: number): Promise<RunRecord[]> {
    return (await this.#runs({ suite }).limit(limit).execute()).map(toRecord);
  }

  /** Undefined where it has been pruned. */
  async find(id: string | undefined): Promise<RunRecord | undefined> {
    const row = id === undefined ? undefined : await this.#runs({ id }).executeTakeFirst();
    return row && toRecord(row);
  }

  /** The latest run if no id is given. */
  async record(id?: string): Promise<RunRecord> {
    const row = await this.#runs({ id }).limit(1).executeTakeFirst();
    if (row) return toRecord(row);
    if (id)
      throw new InputError("run_not_found", `There is no run ${id}.`, { command: "runs", sentence: "{} lists them." });
    throw new InputError("run_not_found", "There is no run yet.", {
      command: "run SUITE",
      sentence: "Start one with {}.",
    });
  }

  async load(id?: string): Promise<Run> {
    const record = await this.record(id);
    return this.#assemble(record, await this.questions(record.id));
  }

  /** One question's result, without reading the rest of its run. */
  async result(record: RunRecord, id: string): Promise<{ question: Question; result: Result }> {
    const questions = await this.questions(record.id, [id]);
    const [question, result] = [questions[0], (await this.#assemble(record, questions, id)).results[0]];
    if (question && result) return { question, result };
    throw new InputError("question_not_found", `${record.id} has no question "${id}".`);
  }

  /** Newest first. */
  async list(limit: number): Promise<ListedRun[]> {
    const listed = async (record: RunRecord): Promise<ListedRun> => {
      const [run_id, attempts] = [record.id, await this.verdicts(record.id)];
      const errors = await this.#store.rows("attempts", { run_id, verdict: "error" });
      const outages = errors.filter(({ body }) => !JSON.parse(body).notAsked).length;
      const slots = record.repeat * (await this.#store.count("run_questions", { run_id }));
      return { ...record, attempts, outages, notAsked: slots - total({ ...attempts, error: outages }) };
    };
    return Promise.all((await this.records(0, limit)).map(listed));
  }

  /** Of the attempts that are stored so far. */
  async verdicts(run_id: string): Promise<Summary> {
    const summary = { pass: 0, fail: 0, unjudged: 0, error: 0 };
    const groups = this.#store.select("attempts", { run_id }).groupBy("verdict");
    for (const { verdict, n } of await groups.select(({ fn }) => ["verdict", fn.countAll().as("n")]).execute())
      summary[verdict as Verdict] = Number(n);
    return summary;
  }

  /** All of them, or only those with these few ids. */
  async questions(run_id: string, ids?: readonly string[]): Promise<Question[]> {
    const rows = this.#store.select("run_questions", { run_id, id: ids }).select("body").orderBy("position");
    return (await rows.execute()).map(({ body }) => JSON.parse(body));
  }

  /** The slots with no attempt yet, or with one that met an outage. */
  async openSlots({ id, repeat: repeats }: RunRecord): Promise<OpenSlot[]> {
    const questions = await this.questions(id);
    // Every question gets its first try before any gets a second, so a run that stops has covered the most.
    const together = [...groupBy(questions, conversationOf).values()];
    const slots = Array.from({ length: repeats }, (_, repeat) =>
      together.flatMap((turns, n) =>
        turns.map((question) => ({ question, repeat, place: repeat * together.length + n })),
      ),
    );
    return this.stillOpen(id, slots.flat());
  }

  /** Those of the slots that are open now. With `ids`, only those questions' attempts are read. */
  async stillOpen<S extends Slot>(run_id: string, slots: readonly S[], ids?: readonly string[]): Promise<S[]> {
    const rows = await this.#store
      .select("attempts", { run_id, question_id: ids })
      .select(["question_id", "repeat", sql<string | null>`CASE WHEN verdict = 'error' THEN body END`.as("outage")])
      .execute();
    const made = new Map(rows.map((row) => [`${row.repeat} ${row.question_id}`, row.outage]));
    return slots.flatMap((slot) => {
      const outage = made.get(`${slot.repeat} ${slot.question.id}`);
      return outage === null ? [] : { ...slot, earlier: outage && JSON.parse(outage) };
    });
  }

  async #assemble(record: RunRecord, questions: readonly Question[], question_id?: string): Promise<Run> {
    const attempts = this.#store.select("attempts", { run_id: record.id, question_id }).select(["question_id", "body"]);
    const byQuestion = groupBy(await attempts.orderBy("repeat").execute(), (row) => row.question_id);
    return assembleRun(record, questions, ({ id }) => byQuestion.get(id)?.map(({ body }) => JSON.parse(body)) ?? []);
  }

  #runs(match: { id?: string; suite?: string } = {}) {
    return this.#store.select("runs", match).selectAll().orderBy("number", "desc");
  }
}

function toRecord({ id, created_at, status, note, body, milliseconds }: Tables["runs"]): RunRecord {
  return { id, createdAt: created_at, status, note, milliseconds, ...JSON.parse(body) };
}
