import { groupBy } from "../../core/collections.js";
import type { Store } from "../../store/store.js";
import type { FactKeyRow } from "../../store/tables.js";
import { byId, type Change, changeOf, type Fact, type FactKey, type FactKind, factId } from "../facts.js";
import type { TextChange } from "../sources/approved-text.js";
import { reviseCatalog } from "./catalog-revision.js";

type FactSource = "warehouse" | "import" | "proposal";

export interface StoredFact extends Fact {
  readonly source: FactSource;
  readonly position: number;
  /** For a fact that a proposal wrote: the source's text that it builds on. */
  readonly base: string | null;
}

/** The stored facts by {@link factId}, including those about columns that are gone. */
export type StoredFacts = ReadonlyMap<string, StoredFact>;

export interface Edits {
  readonly put: readonly StoredFact[];
  readonly remove: readonly FactKey[];
}

export interface Author {
  readonly source: FactSource | "revert" | "untag";
  /** The proposal's id, or the imported paths. */
  readonly reference: string | null;
  readonly actor: string;
}

export interface HistoryEntry extends Change, Author {
  readonly at: string;
}

export const KEY_COLUMNS = ["kind", "table_name", "column_name", "name"] as const;

export function toRow({ kind, table, column, name }: FactKey): FactKeyRow {
  return { kind, table_name: table ?? "", column_name: column ?? "", name: name ?? "" };
}

export function fromRow({ kind, table_name, column_name, name }: FactKeyRow): FactKey {
  return { kind: kind as FactKind, table: table_name || null, column: column_name || null, name: name || null };
}

/** In the order of their positions. */
export async function loadFactList(store: Store): Promise<StoredFact[]> {
  const rows = store.select("catalog_facts").select([...KEY_COLUMNS, "value", "position", "base", "source"]);
  return (await rows.orderBy("position").execute()).map((row) => {
    const { kind, table, column, name } = fromRow(row);
    const { value, position, base } = row;
    return { kind, table, column, name, value, position, base, source: row.source as FactSource };
  });
}

export async function loadFacts(store: Store): Promise<StoredFacts> {
  return byId(await loadFactList(store));
}

/** Saves the edits, and a history entry for each value that changed. Call it inside a transaction. */
export async function saveFacts(store: Store, stored: StoredFacts, edits: Edits, author: Author): Promise<Change[]> {
  for (const key of edits.remove) await store.delete("catalog_facts", toRow(key));
  const rows = edits.put.map((fact) => ({ ...toRow(fact), value: fact.value, ...standingOf(fact) }));
  await store.insert("catalog_facts", rows, { replace: KEY_COLUMNS });
  if (rows.length + edits.remove.length > 0) await reviseCatalog(store);

  const before = (key: FactKey): string | null => stored.get(factId(key))?.value ?? null;
  const changes = [
    ...edits.remove.map((key) => changeOf(key, before(key), null)),
    ...edits.put.map((fact) => changeOf(fact, before(fact), fact.value)),
  ].filter((change) => change.before !== change.after);
  const first = await store.takeNumbers(changes.length);
  const created_at = new Date().toISOString();
  const earlier = (old?: StoredFact): string | null =>
    old && author.source === "proposal" ? JSON.stringify(standingOf(old)) : null;
  const entries = changes.map((change, i) => ({
    ...toRow(change),
    ...author,
    number: first + i,
    old_value: change.before,
    new_value: change.after,
    old_fact: earlier(stored.get(factId(change))),
    created_at,
  }));
  await store.insert("catalog_history", entries);
  return changes;
}

export type Standing = Pick<StoredFact, "position" | "source" | "base">;

function standingOf({ position, source, base }: StoredFact): Standing {
  return { position, source, base };
}

export type Earlier = Standing & { readonly value: string };

/** What each fact said, where it stood and whose it was, before a proposal changed it. By {@link factId}. */
export async function standingsBefore(store: Store, proposal: string): Promise<Map<string, Earlier>> {
  const rows = await store.rows("catalog_history", { source: "proposal", reference: proposal });
  return new Map(
    rows.flatMap((row) =>
      row.old_fact ? [[factId(fromRow(row)), { ...JSON.parse(row.old_fact), value: row.old_value }]] : [],
    ),
  );
}

/** A proposal's change of one text or, with `undo`, its revert. */
export interface Decision extends TextChange {
  readonly undo: boolean;
}

/** Those about one text, oldest first. */
export type Decisions = (key: FactKey) => readonly Decision[];

export async function loadDecisions(store: Store): Promise<Decisions> {
  const rows = await store.rows("catalog_history", { source: ["proposal", "revert"] });
  rows.sort((a, b) => a.number - b.number);
  // A text follows a name that changes its case.
  const byFact = groupBy(rows, (row) => factId(fromRow(row)).toLowerCase());
  return (key) =>
    (byFact.get(factId(key).toLowerCase()) ?? []).map((row) => ({
      proposal: row.reference ?? "",
      before: row.old_value ?? "",
      after: row.new_value ?? "",
      undo: row.source === "revert",
    }));
}

/** Newest first. */
export async function loadHistory(store: Store, table: string | null, limit: number): Promise<HistoryEntry[]> {
  const history = store.select("catalog_history", { table_name: table ?? undefined }).selectAll();
  const rows = await history.orderBy("number", "desc").limit(limit).execute();
  return rows.map((row) => ({
    ...changeOf(fromRow(row), row.old_value, row.new_value),
    source: row.source as Author["source"],
    reference: row.reference,
    actor: row.actor,
    at: row.created_at,
  }));
}

/** Gives each new fact a place after all others, and each known fact the place that it has. */
export function placer(stored: StoredFacts): (key: FactKey) => number {
  let last = 0;
  for (const { position } of stored.values()) last = Math.max(last, position);
  return (key) => stored.get(factId(key))?.position ?? ++last;
}
