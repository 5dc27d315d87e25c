import type { Catalog, Table } from "../../catalog/catalog.js";
import { groupBy, unique } from "../../core/collections.js";
import { gapKey } from "../../core/subject.js";
import { Memory } from "../../proposals/memory.js";
import type { Proposal } from "../../proposals/proposal.js";
import { mutes } from "../../proposals/recall.js";
import { foreignKeyWords, primaryKeyWords } from "../../upkeep/check/keys.js";
import type { Span } from "../../upkeep/check/sentences.js";
import { type CheckedStatement, StoredChecks, type TableCheck, textDigest } from "../../upkeep/check/stored-checks.js";
import type { Workspace } from "../project/workspace.js";
import { successorOf } from "../review/offers.js";
import { tablesNamed } from "../upkeep/open-survey.js";
import { type RestingQuestion, RestingQuestions } from "./resting-questions.js";

/** What the last check found of some words that still stand. */
export interface StatementHealth extends Pick<CheckedStatement, "result" | "why" | "trueAt"> {
  readonly words: string;
  /** Its place in the text. Null for a declared key. */
  readonly at: Span | null;
  /** For stale words, the correction or the question as it is now, which has the evidence. */
  readonly proposal: Proposal | null;
}

/** A description, or with a `term`, that term's definition. */
export interface TextHealth {
  readonly column: string | null;
  readonly term: string | null;
  readonly text: string;
  /** It has been written or changed since the check, whose verdicts therefore no longer apply. */
  readonly changed: boolean;
  readonly statements: readonly StatementHealth[];
}

export interface TableHealth {
  readonly table: string;
  readonly columns: number;
  /** How many of its columns have a description. */
  readonly described: number;
  readonly checkedAt: string | null;
  /** Each of its statements has been found true in all rows, at this time or later. Null if one never was, or a text has changed. */
  readonly trueAt: string | null;
  /** Its statements and keys, by result. `sampled` held in a sample, which proves nothing. */
  readonly statements: Readonly<Record<"true" | "sampled" | "stale" | "setAside" | "unchecked", number>>;
  /** How many of its texts have changed since the check. */
  readonly changed: number;
  /** The table, or those of its columns, that the warehouse lacked. */
  readonly missing: readonly string[];
  /** How many questions rest on it, and how many of those are held out. */
  readonly questions: number;
  readonly heldOut: number;
}

export interface TableDetails extends TableHealth {
  readonly texts: readonly TextHealth[];
  readonly keys: readonly StatementHealth[];
  /** The first of the questions that rest on it. A held-out one is never among them. */
  readonly resting: readonly RestingQuestion[];
}

export interface CheckOverview {
  /** When any table was last checked. */
  readonly latest: string | undefined;
  /** How many tables never were. */
  readonly never: number;
  readonly stale: ReadonlySet<string>;
}

/** Each table, or only those, as the catalog has it now, beside what the last check found. It asks no warehouse. */
export async function catalogHealth(
  workspace: Workspace,
  given?: Catalog,
  only?: readonly Table[],
): Promise<TableHealth[]> {
  const catalog = given ?? (await workspace.catalog.read());
  const verdicts = await Verdicts.of(
    workspace,
    catalog,
    only?.map(({ name }) => name),
  );
  const resting = await RestingQuestions.of(workspace, catalog);
  return (only ?? catalog.tables).map((table) => ({ ...verdicts.on(table).health, ...resting.count(table.name) }));
}

/** Enough to choose a page of tables, for which it looks into only those that a check found fault with. */
export async function checkOverview(workspace: Workspace, catalog: Catalog): Promise<CheckOverview> {
  const checks = new Map((await new StoredChecks(workspace.store).summary()).map((own) => [own.table, own]));
  const times = catalog.tables.flatMap(({ name }) => checks.get(name)?.checkedAt ?? []);
  const faulted = catalog.tables.filter(({ name }) => checks.get(name)?.hasProposals);
  const verdicts = await Verdicts.of(
    workspace,
    catalog,
    faulted.map(({ name }) => name),
  );
  return {
    latest: times.sort().at(-1),
    never: catalog.tables.length - times.length,
    stale: new Set(faulted.flatMap((table) => (verdicts.on(table).health.statements.stale > 0 ? table.name : []))),
  };
}

export async function tableHealth(workspace: Workspace, name: string, given?: Catalog): Promise<TableDetails> {
  const catalog = given ?? (await workspace.catalog.read());
  const names = tablesNamed(catalog, [name]);
  const table = catalog.tables.find((own) => names?.includes(own.name)) as Table;
  const { health, ...details } = (await Verdicts.of(workspace, catalog, names)).on(table);
  const resting = await RestingQuestions.of(workspace, catalog);
  const listed = await resting.list(table.name);
  return { ...health, ...resting.count(table.name), ...details, resting: listed };
}

/** Holds the stored checks against the catalog and the review queue, either of which may have moved on. */
class Verdicts {
  readonly #checks: ReadonlyMap<string, TableCheck>;
  readonly #terms: ReadonlyMap<string, string>;
  /** What has taken the place of each of the check's proposals, if anything has. */
  readonly #latest = new Map<string, Proposal>();
  readonly #muted: ReadonlySet<string>;

  private constructor(catalog: Catalog, checks: TableCheck[], proposals: readonly Proposal[], muted: string[]) {
    this.#checks = new Map(checks.map((check) => [check.table, check]));
    this.#terms = new Map(catalog.terms.map(({ name, definition }) => [name, definition]));
    this.#muted = new Set(muted);
    for (const same of groupBy(proposals, ({ gap }) => gapKey(gap)).values())
      for (const one of same) this.#latest.set(one.id, successorOf(one, same) ?? one);
  }

  static async of({ store, proposals }: Workspace, catalog: Catalog, tables?: readonly string[]): Promise<Verdicts> {
    const checks = await new StoredChecks(store).list(tables);
    const hasProposals = checks.some(({ statements }) => statements.some(({ proposal }) => proposal));
    const [all, memory] = hasProposals ? [await proposals.list(), await new Memory(store).list()] : [[], []];
    const muted = memory.flatMap((entry) => (entry.status !== "retired" && mutes(entry) ? entry.proposal : []));
    return new Verdicts(
      catalog,
      checks,
      all.filter(({ kind }) => kind === "check"),
      muted,
    );
  }

  on(table: Table) {
    const check = this.#checks.get(table.name);
    const [texts, changedAt] = [this.#texts(table, check), new Set<string | null>()];
    for (const { column, term, changed } of texts) if (changed && term === null) changedAt.add(column);
    const declared = [primaryKeyWords(table), ...table.foreignKeys.map(foreignKeyWords)];
    // A description that has changed may own up to a broken key by now.
    const keys = (check?.statements ?? []).flatMap((own) =>
      typeof own.words === "string" && declared.includes(own.words) && !(own.proposal && changedAt.has(own.column))
        ? this.#statement(own, own.words, null)
        : [],
    );
    const all = [...texts.flatMap(({ statements }) => statements), ...keys];
    const those = (wanted: StatementHealth["result"]): number => all.filter(({ result }) => result === wanted).length;
    const changed = texts.filter((text) => text.changed).length;
    const health = {
      table: table.name,
      columns: table.columns.length,
      described: table.columns.filter(({ description }) => description).length,
      checkedAt: check?.checkedAt ?? null,
      trueAt: (changed === 0 && all.map(({ trueAt }) => trueAt ?? "").sort()[0]) || null,
      statements: {
        ...{ true: those("true"), sampled: those("sampled"), stale: those("stale") },
        ...{ setAside: those("set-aside"), unchecked: those("unchecked") },
      },
      changed,
      missing: check?.missing ?? [],
    };
    return { health, texts, keys };
  }

  /** Its terms are those that the check read with it. Only a check can tell which of several tables a term is about. */
  #texts(table: Table, check: TableCheck | undefined): TextHealth[] {
    const keyOf = ({ column, term }: Pick<TextHealth, "column" | "term">): string => JSON.stringify([column, term]);
    const digests = new Map(check?.texts.map((own) => [keyOf(own), own.digest]));
    const statements = groupBy(check?.statements ?? [], keyOf);
    const terms = unique(check?.texts.flatMap(({ term }) => term ?? []) ?? []);
    const written = [
      { column: null, term: null, text: table.description },
      ...table.columns.map(({ name, description }) => ({ column: name, term: null, text: description })),
      ...terms.map((term) => ({ column: null, term, text: this.#terms.get(term) ?? "" })),
    ];
    return written.flatMap((own): TextHealth | [] => {
      const { column, text } = own;
      if (!text) return [];
      const isRead = check && !check.missing.some((name) => name === table.name || name === `${table.name}.${column}`);
      const changed = Boolean(isRead) && digests.get(keyOf(own)) !== textDigest(text);
      const held = (changed ? [] : (statements.get(keyOf(own)) ?? [])).flatMap((one) => {
        if (typeof one.words === "string") return [];
        const { start, end } = one.words;
        return this.#statement(one, text.slice(start, end), { start, end });
      });
      return { ...own, changed, statements: held };
    });
  }

  /** A reviewer may have set it aside since, or retired the lesson that did. */
  #statement({ result, why, trueAt, proposal: id }: CheckedStatement, words: string, at: Span | null): StatementHealth {
    const proposal = this.#latest.get(id ?? "") ?? null;
    const now = proposal ? (this.#muted.has(proposal.id) ? "set-aside" : "stale") : result;
    return { words, at, result: now, why, trueAt, proposal };
  }
}
