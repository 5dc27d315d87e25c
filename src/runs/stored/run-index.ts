import { chunks, groupBy } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { counted, type Verdict } from "../../judge/verdict.js";
import type { Fault } from "../../referee/diagnosis.js";
import type { Store } from "../../store/store.js";
import type { Result } from "../attempt/attempt.js";
import type { Run, RunRecord } from "../run.js";
import { type Comparison, compareRuns } from "../score/comparison.js";
import type { CauseGroup, RankedGap } from "../score/run-causes.js";
import { CatalogStates } from "./catalog-states.js";
import { StoredRuns } from "./stored-runs.js";

const MAX_GAPS = 200;
const MAX_CHANGES = 50;
/** Raised when the way of counting changes, so that what was saved before is worked out again. */
const COUNTING = 2;

/** A run without its results, and no larger for a run of 100,000. */
export interface RunOverview extends Pick<Run, "summary" | "heldOut" | "stats" | "usage" | "cost"> {
  readonly faults: Readonly<Partial<Record<Fault, number>>>;
  readonly gaps: readonly (Omit<RankedGap, "questions"> & { readonly blocks: number; readonly example: string })[];
  readonly causes: readonly (Omit<CauseGroup, "questions"> & { readonly count: number })[];
}

/** What a list shows of a result. */
export interface ResultLine
  extends Pick<Result, "id" | "question" | "holdout" | "checked" | "flaky" | "verdict" | "reason"> {
  readonly fault: Fault | null;
  readonly diagnosis: string | null;
}

/** A comparison without its questions, and with only the first of its changes to the catalog. */
export interface ComparisonOverview extends Omit<Comparison, "questions"> {
  readonly changesInAll: number;
}

export interface LineFilter {
  readonly verdict?: string | undefined;
  readonly fault?: string | undefined;
}

/** Runs in the form that pages read: an overview, and a line for each result. It is made from the attempts on first use. */
export class RunIndex {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The other methods read what this one saves. */
  async overview({ id: run_id, status }: RunRecord): Promise<RunOverview> {
    const { db, workspaceId: workspace_id } = this.#store;
    const own = { workspace_id, run_id };
    const saved = await db
      .selectFrom("run_digests")
      .select("body")
      .where((row) => row.and(own))
      .executeTakeFirst();
    const { counting, ...known } = JSON.parse(saved?.body ?? "{}");
    if (counting === COUNTING) return known;
    const run = await new StoredRuns(this.#store).load(run_id);
    const overview = overviewOf(run);
    await this.#store.transaction(async ({ db: inside }) => {
      const now = await inside
        .selectFrom("runs")
        .select(["number", "status"])
        .where((row) => row.and({ workspace_id, id: run_id }))
        .executeTakeFirstOrThrow();
      for (const table of ["run_digests", "run_results"] as const)
        await inside
          .deleteFrom(table)
          .where((row) => row.and(own))
          .execute();
      const rows = run.results.map(lineOf).map((line, position) => ({
        ...own,
        run_number: now.number,
        position,
        question_id: line.id,
        question_key: keyOf(line.question),
        verdict: counted(line),
        fault: line.fault ?? "",
        body: JSON.stringify(line),
      }));
      for (const part of chunks(rows, 500)) await inside.insertInto("run_results").values(part).execute();
      // A run that is still going is read afresh each time.
      if (status !== "unfinished" && now.status === status)
        await inside
          .insertInto("run_digests")
          .values({ ...own, body: JSON.stringify({ ...overview, counting: COUNTING }) })
          .execute();
    });
    return overview;
  }

  /** Kept beside the runs' own overviews, under a name that changes when either run does. */
  async comparison(before: RunRecord, after: RunRecord): Promise<ComparisonOverview> {
    const { db, workspaceId: workspace_id } = this.#store;
    const own = { workspace_id, run_id: `${before.id} ${after.id} ${keyOf([before, after, COUNTING])}` };
    const saved = await db
      .selectFrom("run_digests")
      .select("body")
      .where((row) => row.and(own))
      .executeTakeFirst();
    if (saved) return JSON.parse(saved.body);
    const [log, states] = [new StoredRuns(this.#store), new CatalogStates(this.#store)];
    const {
      questions: _,
      catalogChanges: changes,
      ...rest
    } = await compareRuns(await log.load(before.id), await log.load(after.id), (id) => states.load(id));
    const overview = {
      ...rest,
      catalogChanges: changes?.slice(0, MAX_CHANGES) ?? null,
      changesInAll: changes?.length ?? 0,
    };
    if (before.status !== "unfinished" && after.status !== "unfinished")
      await db
        .insertInto("run_digests")
        .values({ ...own, body: JSON.stringify(overview) })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    return overview;
  }

  async lines(run: string, { verdict, fault }: LineFilter, offset: number, limit: number): Promise<ResultLine[]> {
    const wanted = { run_id: run, ...(verdict && { verdict }), ...(fault && { fault }) };
    const rows = await this.#results()
      .select("own.body")
      .where((row) => row.and(wanted))
      .orderBy("position")
      .limit(limit)
      .offset(offset)
      .execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  /** The same question in each run that has been indexed, newest first. */
  async history(question: string, limit: number): Promise<(ResultLine & { run: string; at: string })[]> {
    const rows = await this.#results()
      .innerJoin("runs", (join) =>
        join.onRef("runs.workspace_id", "=", "own.workspace_id").onRef("runs.id", "=", "own.run_id"),
      )
      .select(["own.body", "run_id", "created_at"])
      .where("question_key", "=", keyOf(question))
      .orderBy("run_number", "desc")
      .limit(limit)
      .execute();
    return rows.map(({ body, run_id, created_at }) => ({ ...JSON.parse(body), run: run_id, at: created_at }));
  }

  /** The questions that both runs have, and whose verdicts differ. */
  async differences(
    run: string,
    other: string,
    offset: number,
    limit: number,
  ): Promise<(ResultLine & { was: Verdict })[]> {
    const rows = await this.#results()
      .innerJoin("run_results as other", (join) =>
        join
          .onRef("other.workspace_id", "=", "own.workspace_id")
          .on("other.run_id", "=", other)
          .onRef("other.question_id", "=", "own.question_id"),
      )
      .select(["own.body", "other.verdict"])
      .where("own.run_id", "=", run)
      .whereRef("other.question_key", "=", "own.question_key")
      .whereRef("other.verdict", "<>", "own.verdict")
      .orderBy("own.position")
      .limit(limit)
      .offset(offset)
      .execute();
    return rows.map(({ body, verdict }) => ({ ...JSON.parse(body), was: verdict }));
  }

  #results() {
    return this.#store.db.selectFrom("run_results as own").where("own.workspace_id", "=", this.#store.workspaceId);
  }
}

function keyOf(value: unknown): string {
  return fingerprint(value).slice(0, 20);
}

function lineOf({ id, question, holdout, checked, flaky, verdict, reason, diagnosis }: Result): ResultLine {
  return {
    id,
    question,
    holdout,
    checked,
    flaky,
    verdict,
    reason,
    fault: diagnosis?.fault ?? null,
    diagnosis: diagnosis?.reason ?? null,
  };
}

function overviewOf({ summary, heldOut, stats, usage, cost, gaps, causes, results }: Run): RunOverview {
  const faults = groupBy(
    results.flatMap(({ diagnosis }) => diagnosis?.fault ?? []),
    (fault) => fault,
  );
  return {
    summary,
    heldOut,
    stats,
    usage,
    cost,
    faults: Object.fromEntries([...faults].map(([fault, same]) => [fault, same.length])),
    gaps: gaps
      .slice(0, MAX_GAPS)
      .map(({ questions, ...gap }) => ({ ...gap, blocks: questions.length, example: questions[0] ?? "" })),
    causes: causes.map(({ questions, ...cause }) => ({ ...cause, count: questions.length })),
  };
}
