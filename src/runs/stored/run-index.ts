import { fingerprint } from "../../core/fingerprint.js";
import { shown, type Verdict } from "../../judge/verdict.js";
import type { Fault } from "../../referee/diagnosis.js";
import type { Store } from "../../store/store.js";
import { type Result, withEarlier } from "../attempt/attempt.js";
import type { Run, RunRecord } from "../run.js";
import { type Comparison, compareRuns } from "../score/comparison.js";
import type { CauseGroup, RankedGap } from "../score/run-causes.js";
import { loadCatalogState } from "./catalog-states.js";
import { StoredRuns } from "./stored-runs.js";

const MAX_GAPS = 200;
const MAX_CHANGES = 50;

/** A run without its results, and no larger for a run of 100,000. */
export interface RunOverview extends Pick<Run, "summary" | "heldOut" | "stats" | "usage" | "cost"> {
  readonly faults: Readonly<Partial<Record<Fault, number>>>;
  readonly gaps: readonly GapLine[];
  readonly causes: readonly (Omit<CauseGroup, "questions"> & { readonly count: number })[];
}

interface GapLine extends Omit<RankedGap, "questions" | "lookedUp"> {
  readonly blocks: number;
  readonly lookedUp?: { readonly questions: number; readonly steps: number } | undefined;
  readonly example: string;
}

/** What a list shows of a result. */
export interface ResultLine
  extends Pick<
    Result,
    "id" | "question" | "holdout" | "checked" | "flaky" | "verdict" | "reason" | "notAsked" | "markedWrong"
  > {
  readonly fault: Fault | null;
  readonly diagnosis: string | null;
  /** The words of the turn that it follows. */
  readonly after?: string | undefined;
  readonly askedBack?: true | undefined;
}

/** A comparison without its unchanged questions, and with only the first of its changes to the catalog. */
export interface ComparisonOverview extends Omit<Comparison, "questions"> {
  readonly changesInAll: number;
  /** The questions that both runs asked, and whose verdicts differ. The held-out ones come last. */
  readonly changed: readonly Changed[];
}

interface Changed {
  readonly id: string;
  readonly was: Verdict;
}

/** Runs in the form that pages read: an overview, and a line for each result. It is made from the attempts on first use. */
export class RunIndex {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The other methods read what this one saves. */
  async overview({ id: run_id, status }: RunRecord): Promise<RunOverview> {
    const [saved] = await this.#store.rows("run_digests", { run_id });
    if (saved) return JSON.parse(saved.body);
    const run = await new StoredRuns(this.#store).load(run_id);
    const overview = overviewOf(run);
    await this.#store.transaction(async (store) => {
      const now = await store.select("runs", { id: run_id }).select(["number", "status"]).executeTakeFirstOrThrow();
      for (const table of ["run_digests", "run_results"] as const) await store.delete(table, { run_id });
      const rows = run.results
        .map((result) => ({ line: lineOf(result), words: withEarlier(result) }))
        .map(({ line, words }, position) => ({
          run_id,
          run_number: now.number,
          position,
          question_id: line.id,
          question_key: keyOf(words),
          verdict: shown(line),
          fault: line.fault ?? "",
          body: JSON.stringify(line),
        }));
      await store.insert("run_results", rows);
      // A run that is still going is read afresh each time.
      if (status !== "unfinished" && now.status === status)
        await store.insert("run_digests", [{ run_id, body: JSON.stringify(overview) }]);
    });
    return overview;
  }

  /** Something small that only the whole run can tell, kept beside its overview so that a page need not load the run again. */
  async derived<T>(record: RunRecord, name: string, derive: (run: Run) => T): Promise<T> {
    const run_id = `${record.id} ${name} ${keyOf([record, await this.overview(record)])}`;
    const [saved] = await this.#store.rows("run_digests", { run_id });
    if (saved) return JSON.parse(saved.body);
    const value = derive(await new StoredRuns(this.#store).load(record.id));
    if (record.status !== "unfinished")
      await this.#store.insert("run_digests", [{ run_id, body: JSON.stringify(value) }], "skip");
    return value;
  }

  /** Kept beside the runs' own overviews, under a name that changes when either run does. */
  async comparison(before: RunRecord, after: RunRecord): Promise<ComparisonOverview> {
    const run_id = `${before.id} ${after.id} ${keyOf([before, after])}`;
    const [saved] = await this.#store.rows("run_digests", { run_id });
    if (saved) return JSON.parse(saved.body);
    const runs = new StoredRuns(this.#store);
    const [old, now] = [await runs.load(before.id), await runs.load(after.id)];
    const { questions, ...whole } = await compareRuns(old, now, (id) => loadCatalogState(this.#store, id));
    const catalogChanges = whole.catalogChanges?.slice(0, MAX_CHANGES) ?? null;
    const overview = {
      ...whole,
      catalogChanges,
      changed: changedIn(questions),
      changesInAll: whole.catalogChanges?.length ?? 0,
    };
    if (before.status !== "unfinished" && after.status !== "unfinished")
      await this.#store.insert("run_digests", [{ run_id, body: JSON.stringify(overview) }], "skip");
    return overview;
  }

  async lines(
    run_id: string,
    only: { verdict?: string | readonly string[]; fault?: string },
    offset: number,
    limit: number,
  ): Promise<ResultLine[]> {
    const match = { run_id, verdict: only.verdict || undefined, fault: only.fault || undefined };
    const lines = this.#store.select("run_results", match).select("body").orderBy("position");
    return (await lines.limit(limit).offset(offset).execute()).map(({ body }) => JSON.parse(body));
  }

  /** The same question in each run that has been indexed, newest first. */
  async history(question: string, limit: number): Promise<(ResultLine & { run: string; at: string })[]> {
    const rows = await this.#store
      .select("run_results", { question_key: keyOf(question) })
      .innerJoin("runs", "runs.id", "run_id")
      .whereRef("runs.workspace_id", "=", "run_results.workspace_id")
      .select(["run_results.body", "run_id", "created_at"])
      .orderBy("run_number", "desc")
      .limit(limit)
      .execute();
    return rows.map(({ body, run_id, created_at }) => ({ ...JSON.parse(body), run: run_id, at: created_at }));
  }

  /** A run's lines for the verdicts that have changed since the other. They are paired as in the comparison. */
  async differences(run_id: string, other: string, offset: number, limit: number): Promise<(ResultLine & Changed)[]> {
    const runs = new StoredRuns(this.#store);
    const comparison = await this.comparison(await runs.record(other), await runs.record(run_id));
    const changed = comparison.changed.slice(offset, offset + limit);
    const rows = await this.#store.rows("run_results", { run_id, question_id: changed.map(({ id }) => id) });
    const lines = new Map(rows.map(({ question_id, body }) => [question_id, JSON.parse(body)]));
    return changed.map((one) => ({ ...lines.get(one.id), ...one }));
  }
}

function changedIn(questions: Comparison["questions"]): Changed[] {
  return questions
    .toSorted((a, b) => Number(a.holdout) - Number(b.holdout))
    .flatMap(({ id, before, after }) =>
      before && after && before.verdict !== after.verdict && !before.notAsked && !after.notAsked
        ? { id, was: before.verdict }
        : [],
    );
}

function keyOf(value: unknown): string {
  return fingerprint(value).slice(0, 20);
}

function lineOf(result: Result): ResultLine {
  const { id, question, holdout, checked, flaky, verdict, reason, notAsked, markedWrong, diagnosis } = result;
  const cause = { fault: diagnosis?.fault ?? null, diagnosis: diagnosis?.reason ?? null };
  const talk = { after: result.earlier?.at(-1)?.question, askedBack: result.askedBack && (true as const) };
  return { id, question, holdout, checked, flaky, verdict, reason, notAsked, markedWrong, ...talk, ...cause };
}

function overviewOf({ summary, heldOut, stats, usage, cost, gaps, causes, results }: Run): RunOverview {
  const faults: Partial<Record<Fault, number>> = {};
  for (const { diagnosis } of results) if (diagnosis) faults[diagnosis.fault] = (faults[diagnosis.fault] ?? 0) + 1;
  return {
    summary,
    heldOut,
    stats,
    usage,
    cost,
    faults,
    gaps: gaps.slice(0, MAX_GAPS).map(({ questions, lookedUp, ...gap }) => ({
      ...gap,
      blocks: questions.length,
      lookedUp: lookedUp && { ...lookedUp, questions: lookedUp.questions.length },
      example: questions[0] ?? lookedUp?.questions[0] ?? "",
    })),
    causes: causes.map(({ questions, ...cause }) => ({ ...cause, count: questions.length })),
  };
}
