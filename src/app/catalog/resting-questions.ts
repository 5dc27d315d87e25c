import { isAbsolute } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Catalog } from "../../catalog/catalog.js";
import { groupBy, unique } from "../../core/collections.js";
import { hashText } from "../../core/fingerprint.js";
import { findTable, tablePath } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { suiteName } from "../../reports/score.js";
import { LISTED } from "../../runs/run.js";
import { readNames } from "../../sql/atoms/names.js";
import type { Question } from "../../suites/question.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";

const RUNS_SEARCHED = 200;
/** After a suite's or a run's id, it names the row that keeps what was read. A run's goes with its other digests. */
const KEPT = " tables";

export interface RestingQuestion {
  readonly id: string;
  readonly question: string;
  readonly suite: string;
  /** Where it is kept: the id of a stored suite, or of the latest run of a suite that is elsewhere. */
  readonly suiteId: string | null;
  readonly run: string | null;
}

interface Source extends Omit<RestingQuestion, "id" | "question"> {
  /** It changes when the questions do. */
  readonly version: string;
  readonly all: () => Promise<Question[]>;
  readonly one: (id: string) => Promise<Question | undefined>;
}

/** A question's id, or null if it is held out; a hash of it; and the tables that its expected SQL names. */
type Read = readonly [id: string | null, key: string, ...tables: string[]];

/**
 * The confirmed questions whose expected SQL names each table. Held-out ones are only counted: whoever read one would
 * write for it, and it would be held out no longer.
 */
export class RestingQuestions {
  readonly #byTable: ReadonlyMap<string | undefined, readonly { source: Source; id: string | null }[]>;

  private constructor(reads: readonly { source: Source; read: Read }[], { tables }: Catalog) {
    const lastPart = (name: string): string | undefined => tablePath(name).at(-1)?.toLowerCase();
    const [alike, found] = [groupBy(tables, ({ name }) => lastPart(name)), new Map<string, string | undefined>()];
    const tableOf = (name: string): string | undefined => {
      if (!found.has(name)) found.set(name, findTable(alike.get(lastPart(name)) ?? [], name)?.name);
      return found.get(name);
    };
    const heldOut = new Set(reads.flatMap(({ read: [id, key] }) => (id === null ? key : [])));
    const pairs = unique(reads, ({ read }) => read[1]).flatMap(({ source, read: [id, key, ...names] }) =>
      [...new Set(names.map(tableOf))].map((table) => ({ table, source, id: heldOut.has(key) ? null : id })),
    );
    this.#byTable = groupBy(pairs, ({ table }) => table);
  }

  static async of(workspace: Workspace, catalog: Catalog): Promise<RestingQuestions> {
    const { store } = workspace;
    const sources = await sourcesOf(workspace);
    const rows = await store.select("run_digests").selectAll().where("run_id", "like", `%${KEPT}`).execute();
    const kept = new Map(rows.map(({ run_id, body }) => [run_id, body]));
    const all: { source: Source; read: Read }[][] = [];
    for (const source of sources) {
      const [run_id, version] = [`${source.suiteId ?? source.run}${KEPT}`, `${workspace.dialect} ${source.version}`];
      let saved: { version: string; reads: Read[] } | null = JSON.parse(kept.get(run_id) ?? "null");
      kept.delete(run_id);
      if (saved?.version !== version) {
        saved = { version, reads: await readsOf(await source.all(), workspace.dialect) };
        await store.insert("run_digests", [{ run_id, body: JSON.stringify(saved) }], { replace: ["run_id"] });
      }
      all.push(saved.reads.map((read) => ({ source, read })));
    }
    if (kept.size > 0) await store.delete("run_digests", { run_id: [...kept.keys()] });
    return new RestingQuestions(all.flat(), catalog);
  }

  count(table: string): { questions: number; heldOut: number } {
    const all = this.#byTable.get(table) ?? [];
    return { questions: all.length, heldOut: all.filter(({ id }) => id === null).length };
  }

  async list(table: string, limit: number): Promise<RestingQuestion[]> {
    const listed: RestingQuestion[] = [];
    for (const { source, id } of (this.#byTable.get(table) ?? []).filter((own) => own.id !== null).slice(0, limit)) {
      const { suite, suiteId, run } = source;
      const found = await source.one(id ?? "");
      if (found && !found.holdout) listed.push({ id: found.id, question: found.question, suite, suiteId, run });
    }
    return listed;
  }
}

/** No file is opened, so a suite that is not stored counts as it was last run, and whole if it ever was. */
async function sourcesOf({ store, runs }: Workspace): Promise<Source[]> {
  const shelf = new StoredSuites(store);
  const stored = (await shelf.list()).map(
    async (suite): Promise<Source> => ({
      ...{ suite: suite.name, suiteId: suite.id, run: null, version: await shelf.digest(suite) },
      all: () => shelf.questions(suite),
      one: (id) => shelf.find(suite, id),
    }),
  );
  const records = (await runs.records(0, RUNS_SEARCHED, { suitesOnly: true }))
    .filter(({ suite }) => suite === LISTED || isAbsolute(suite ?? ""))
    .sort((a, b) => Number(a.filtered) - Number(b.filtered));
  const run = unique(records, ({ suite }) => suite).map(
    ({ id, suite }): Source => ({
      ...{ suite: suiteName(suite), suiteId: null, run: id, version: id },
      all: () => runs.questions(id),
      one: async (question) => (await runs.questions(id, [question]))[0],
    }),
  );
  return [...(await Promise.all(stored)), ...run];
}

async function readsOf(questions: readonly Question[], dialect: Dialect): Promise<Read[]> {
  const reads: Read[] = [];
  for (const [i, { id, question, sql, holdout, unconfirmed }] of questions.entries()) {
    if (i % 200 === 199) await yieldToOthers();
    if (unconfirmed !== null) continue;
    const names = sql.flatMap((query) => readNames(query, { dialect, tables: [] })?.tables ?? []);
    const key = hashText([question, ...sql].join("\n")).slice(0, 12);
    reads.push([holdout ? null : id, key, ...new Set(names.map(({ table }) => table))]);
  }
  return reads;
}
