import { groupBy } from "../core/collections.js";
import { targetName } from "../core/names.js";
import type { ForeignKey, TableSchema } from "../core/schema.js";
import type { Catalog, Column, Document, Table } from "./contents.js";

/**
 * A catalog, taken apart into facts that change one at a time. Proposals, history, import and sync all speak of
 * these, so one mechanism compares, writes and records them.
 *
 * | kind                 | table | column   | name          | value             |
 * | -------------------- | ----- | -------- | ------------- | ----------------- |
 * | table                | yes   |          |               | table or view     |
 * | column               | yes   | yes      |               | its type          |
 * | primary-key          | yes   |          |               | its columns, JSON |
 * | foreign-key          | yes   |          | the key, JSON | the key in words  |
 * | description          | yes   | optional |               | the text          |
 * | declaration          | yes   | optional | its subject   | its sentences     |
 * | term                 |       |          | the term      | its definition    |
 * | document             |       |          | its title     | its text          |
 * | term-link, tag       | yes   | optional | which one     | the name again    |
 * | owner, document-link | yes   |          | which one     | the name again    |
 * | query                | yes   |          | a fingerprint | the query, JSON   |
 * | checks               | yes   |          |               | all of them, JSON |
 * | file                 |       |          | its path      | its content       |
 * | upstream             | yes   |          | its source    | the name again    |
 */
export type FactKind =
  | "table"
  | "column"
  | "primary-key"
  | "foreign-key"
  | "description"
  | "declaration"
  | "term"
  | "term-link"
  | "owner"
  | "tag"
  | "document"
  | "document-link"
  | "query"
  | "checks"
  | "file"
  | "upstream";

export interface FactKey {
  readonly kind: FactKind;
  readonly table: string | null;
  readonly column: string | null;
  readonly name: string | null;
}

export interface Fact extends FactKey {
  readonly value: string;
}

/** Null means that the fact is absent. */
export interface Change extends FactKey {
  readonly before: string | null;
  readonly after: string | null;
  /** In DataHub: the entity that is written, the column's field path, and the term, tag, owner or dataset linked. */
  readonly urn?: string;
  readonly field?: string;
  readonly ref?: string;
  /** For a document that keeps a decision: what it is linked to. `tables` are the embedded catalog's own. */
  readonly related?: Readonly<Record<"assets" | "documents" | "tables", readonly string[]>>;
  /** What the reviewer should know about where it lands. */
  readonly why?: string;
}

/** What a change adds to the text that was there. Undefined if it does not keep that text. */
export function additionOf({ before, after }: Pick<Change, "before" | "after">): string | undefined {
  const kept = before?.trimEnd() ?? "";
  return after?.startsWith(kept) ? after.slice(kept.length).replace(kept ? /^\.?\s*/ : "", "") : undefined;
}

export function factKey(kind: FactKind, parts: Partial<Omit<FactKey, "kind">>): FactKey {
  return { kind, table: parts.table ?? null, column: parts.column ?? null, name: parts.name ?? null };
}

export function newFact(kind: FactKind, parts: Partial<Omit<FactKey, "kind">>, value: string): Fact {
  return { ...factKey(kind, parts), value };
}

export function factId({ kind, table, column, name }: FactKey): string {
  return `${kind}\0${table ?? ""}\0${column ?? ""}\0${name ?? ""}`;
}

/** Of two with one {@link factId}, the later is kept. */
export function byId<T extends FactKey>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [factId(item), item]));
}

export function changeOf(key: FactKey, before: string | null, after: string | null): Change {
  return { ...factKey(key.kind, key), before, after };
}

/** The opposite of each change, the last first. */
export function opposites(changes: readonly Change[]): Change[] {
  return changes
    .toReversed()
    .map(({ why: _, before, after, ...place }) => ({ ...place, before: after, after: before }));
}

/** Such as `description of orders.status`. */
export function describeFact({ kind, table, column, name }: FactKey): string {
  if (table === null || kind === "document") return `${kind} "${name}"`;
  const target = targetName({ table, column });
  return kind === "table" || kind === "column" ? `${kind} ${target}` : `${kind.replace("-", " ")} of ${target}`;
}

export function isStructure({ kind }: FactKey): boolean {
  return kind === "table" || kind === "column";
}

export function labelFacts(kind: FactKind, table: string, column: string | null, names: readonly string[]): Fact[] {
  return names.map((name) => ({ kind, table, column, name, value: name }));
}

export function declaredFacts(table: string, column: string | null, declared: Table["declared"] = []): Fact[] {
  return declared.map(({ about, text }) => newFact("declaration", { table, column, name: about }, text));
}

export function keyFacts(table: string, keys: Pick<TableSchema, "primaryKey" | "foreignKeys">): Fact[] {
  const foreign = keys.foreignKeys.map(({ columns, table: parent, references }) => {
    const name = JSON.stringify({ columns, table: parent, references });
    return newFact(
      "foreign-key",
      { table, name },
      `${columns.join(", ")} references ${parent}(${references.join(", ")})`,
    );
  });
  if (keys.primaryKey.length === 0) return foreign;
  return [newFact("primary-key", { table }, JSON.stringify(keys.primaryKey)), ...foreign];
}

export function schemaFacts(schema: TableSchema): Fact[] {
  const table = schema.name;
  const described = (column: string | null, value: string): Fact[] =>
    value === "" ? [] : [newFact("description", { table, column }, value)];
  const columns = schema.columns.flatMap(({ name: column, type, description }) => [
    newFact("column", { table, column }, type),
    ...described(column, description),
  ]);
  return [
    newFact("table", { table }, schema.kind),
    ...described(null, schema.description),
    ...columns,
    ...keyFacts(table, schema),
  ];
}

export function documentFacts({ title, text, tables }: Document): Fact[] {
  const links = tables.flatMap((table) => labelFacts("document-link", table, null, [title]));
  return [newFact("document", { name: title }, text), ...links];
}

export function factsOf({ tables, terms, documents }: Catalog): Fact[] {
  const labels = (table: string, column: string | null, item: Table | Column): Fact[] => [
    ...labelFacts("tag", table, column, item.tags),
    ...labelFacts("term-link", table, column, item.terms),
    ...declaredFacts(table, column, item.declared),
  ];
  return [
    ...tables.flatMap((table) => [
      ...schemaFacts(table),
      ...labelFacts("owner", table.name, null, table.owners),
      ...(table.checks ? [newFact("checks", { table: table.name }, JSON.stringify(table.checks))] : []),
      ...labels(table.name, null, table),
      ...table.columns.flatMap((column) => labels(table.name, column.name, column)),
    ]),
    ...terms.map(({ name, definition }) => newFact("term", { name }, definition)),
    ...documents.flatMap(documentFacts),
  ];
}

/** What it takes to get from one catalog to the other. A table that came or went stands for all that is said of it. */
export function changesBetween(before: Catalog, after: Catalog): Change[] {
  const [old, now] = [factReader(before), factReader(after)];
  const changes = [
    ...factsOf(after).map((fact) => changeOf(fact, old(fact), fact.value)),
    ...factsOf(before).flatMap((fact) => (now(fact) === null ? changeOf(fact, fact.value, null) : [])),
  ].filter((change) => change.before !== change.after);
  const whole = new Set(
    changes.flatMap(({ kind, table, before: was, after: is }) => (kind === "table" && !(was && is) ? table : [])),
  );
  return changes.filter(({ kind, table }) => kind === "table" || !whole.has(table));
}

/** Looks up facts' present values. Only the tables that it is asked about are taken apart. */
export function factReader({ tables, ...prose }: Catalog): (key: FactKey) => string | null {
  const named = groupBy(tables, ({ name }) => name);
  const shared = byId(factsOf({ ...prose, tables: [] }));
  const byTable = new Map<string, Map<string, Fact>>();
  return (key) => {
    const table = key.table ?? "";
    const own = byTable.get(table) ?? byId(factsOf({ tables: named.get(table) ?? [], terms: [], documents: [] }));
    byTable.set(table, own);
    return (own.get(factId(key)) ?? shared.get(factId(key)))?.value ?? null;
  };
}

function ofKind(facts: readonly Fact[] = [], wanted: FactKind): Fact[] {
  return facts.filter(({ kind }) => kind === wanted);
}

function valuesOf(facts: readonly Fact[] | undefined, kind: FactKind): string[] {
  return ofKind(facts, kind).map(({ value }) => value);
}

/** What these facts, all about one table or column, say of it. Of most columns in a large catalog nothing is said. */
function written(facts: readonly Fact[] | undefined): Omit<Column, "name" | "type"> {
  if (!facts) return UNWRITTEN;
  const declared = ofKind(facts, "declaration").map(({ name, value }) => ({ about: name ?? "", text: value }));
  return {
    description: valuesOf(facts, "description")[0] ?? "",
    tags: valuesOf(facts, "tag"),
    terms: valuesOf(facts, "term-link"),
    ...(declared.length > 0 && { declared }),
  };
}

const UNWRITTEN = { description: "", tags: Object.freeze([]), terms: Object.freeze([]) };

/**
 * The reverse of {@link factsOf}. Facts about a table or column that is gone are left out.
 * `ready` are tables that these facts are known to give, which are then shared and not built again.
 */
export function assemble(facts: readonly Fact[], ready: readonly Table[] = []): Catalog {
  const built = new Map(ready.map((table) => [table.name, table]));
  const byTable = groupBy(facts, ({ table }) => table ?? "");
  const has = (table: string, columns: readonly string[]): boolean =>
    columns.every((own) => byTable.get(table)?.some(({ kind, column }) => kind === "column" && (column ?? "") === own));
  const links = groupBy(ofKind(facts, "document-link"), ({ name }) => name);

  const tables = ofKind(facts, "table").map((fact): Table => {
    const name = fact.table ?? "";
    const known = built.get(name);
    if (known) return known;
    const all = byTable.get(name) ?? [];
    const said = groupBy(
      all.filter((one) => !isStructure(one)),
      ({ column }) => column ?? "",
    );
    const own = said.get("");
    const primaryKey: string[] = JSON.parse(valuesOf(own, "primary-key")[0] ?? "[]");
    const checks: NonNullable<Table["checks"]> = JSON.parse(valuesOf(own, "checks")[0] ?? "[]");
    return {
      name,
      kind: fact.value === "view" ? "view" : "table",
      ...written(own),
      owners: valuesOf(own, "owner"),
      columns: ofKind(all, "column").map(({ column, value: type }) => {
        const { description, tags, terms, declared } = written(said.get(column ?? ""));
        const plain = { name: column ?? "", type, description, tags, terms };
        return declared ? { ...plain, declared } : plain;
      }),
      primaryKey: has(name, primaryKey) ? primaryKey : [],
      foreignKeys: ofKind(own, "foreign-key")
        .map((key): ForeignKey => JSON.parse(key.name ?? ""))
        .filter((key) => has(name, key.columns) && has(key.table, key.references)),
      ...(checks.length > 0 && { checks }),
    };
  });
  const exists = (table: string): boolean => byTable.get(table)?.some(({ kind }) => kind === "table") ?? false;
  return {
    tables,
    terms: ofKind(byTable.get(""), "term").map(({ name, value }) => ({ name: name ?? "", definition: value })),
    documents: ofKind(byTable.get(""), "document").map(({ name, value }) => ({
      title: name ?? "",
      text: value,
      tables: (links.get(name) ?? []).flatMap(({ table }) => (table && exists(table) ? table : [])),
    })),
  };
}
