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
import { threaded } from "../../suites/conversations/threads.js";
import type { Question } from "../../suites/question.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";

const RUNS_SEARCHED = 200;
const MOST_LISTED = 50;
/** The row of `run_digests` that keeps what was read, for as long as no suite changes. */
const KEPT = "tables of questions";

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
  readonly all: () => Promise<readonly Question[]>;
  readonly one: (id: string) => Promise<Question | undefined>;
}

/** The questions whose expected SQL names the same tables, as it spells them. */
interface Group {
  readonly names: readonly string[];
  questions: number;
  heldOut: number;
  /** The first that are not held out: each one's place among all, its source's place, and its id. */
  readonly first: [place: number, source: number, id: string][];
}

/**
 * The confirmed questions whose expected SQL names each table. Held-out ones are only counted: whoever read one would
 * write for it, and it would be held out no longer.
 */
export class RestingQuestions {
  readonly #sources: readonly Source[];
  readonly #byTable: ReadonlyMap<string | undefined, readonly { readonly group: Group }[]>;

  private constructor(sources: readonly Source[], groups: readonly Group[], { tables }: Catalog) {
    const lastPart = (name: string): string | undefined => tablePath(name).at(-1)?.toLowerCase();
    const alike = groupBy(tables, ({ name }) => lastPart(name));
    const found = new Map<string, string | undefined>(tables.map(({ name }) => [name, name]));
    const tableOf = (name: string): string | undefined => {
      if (!found.has(name)) found.set(name, findTable(alike.get(lastPart(name)) ?? [], name)?.name);
      return found.get(name);
    };
    const pairs = groups.flatMap((group) => [...new Set(group.names.map(tableOf))].map((table) => ({ table, group })));
    this.#sources = sources;
    this.#byTable = groupBy(pairs, ({ table }) => table);
  }

  static async of(workspace: Workspace, catalog: Catalog): Promise<RestingQuestions> {
    const { store, dialect } = workspace;
    const sources = await sourcesOf(workspace);
    const version = hashText([dialect, ...sources.map((source) => source.version)].join());
    const [row] = await store.rows("run_digests", { run_id: KEPT });
    const kept: { version: string; groups: Group[] } | undefined = row && JSON.parse(row.body);
    const groups = kept?.version === version ? kept.groups : await groupsOf(sources, dialect);
    if (groups !== kept?.groups)
      await store.insert("run_digests", [{ run_id: KEPT, body: JSON.stringify({ version, groups }) }], {
        replace: ["run_id"],
      });
    return new RestingQuestions(sources, groups, catalog);
  }

  count(table: string): { questions: number; heldOut: number } {
    const sum = (field: "questions" | "heldOut"): number =>
      (this.#byTable.get(table) ?? []).reduce((all, { group }) => all + group[field], 0);
    return { questions: sum("questions"), heldOut: sum("heldOut") };
  }

  async list(table: string): Promise<RestingQuestion[]> {
    const first = (this.#byTable.get(table) ?? []).flatMap(({ group }) => group.first).sort(([a], [b]) => a - b);
    const listed: RestingQuestion[] = [];
    for (const [, place, id] of first.slice(0, MOST_LISTED)) {
      const { suite, suiteId, run, one } = this.#sources[place] as Source;
      const found = await one(id);
      if (found && !found.holdout) listed.push({ id, question: found.question, suite, suiteId, run });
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
      all: async () => threaded(await shelf.questions(suite)),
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

/** A question that two suites have counts once, and is held out if either says so. */
async function groupsOf(sources: readonly Source[], dialect: Dialect): Promise<Group[]> {
  const all = await Promise.all(
    sources.map(async (own, source) => (await own.all()).map((question) => ({ ...question, source }))),
  );
  const confirmed = all.flat().filter(({ unconfirmed }) => unconfirmed === null);
  const distinct = [...groupBy(confirmed, ({ question, sql }) => [question, ...sql].join("\n")).values()];
  const groups = new Map<string, Group>();
  for (const [place, same] of distinct.entries()) {
    if (place % 200 === 199) await yieldToOthers();
    const [{ id, sql, source }] = same;
    const read = sql.flatMap((query) => readNames(query, { dialect, tables: [] })?.tables ?? []);
    const names = unique(read.map(({ table }) => table)).sort();
    const group = groups.get(names.join("\n")) ?? { names, questions: 0, heldOut: 0, first: [] };
    groups.set(names.join("\n"), group);
    group.questions += 1;
    if (same.some(({ holdout }) => holdout)) group.heldOut += 1;
    else if (group.first.length < MOST_LISTED) group.first.push([place, source, id]);
  }
  return [...groups.values()];
}
