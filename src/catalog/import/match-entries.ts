import { basename } from "node:path";
import { groupBy, unique } from "../../core/collections.js";
import { hashText } from "../../core/fingerprint.js";
import { findNamed, findTable, targetName } from "../../core/names.js";
import { appendSentence } from "../../core/prose.js";
import type { Catalog, Table } from "../catalog.js";
import { type Declaring, declarations } from "../dbt/declarations.js";
import type { Imports } from "../embedded/merge.js";
import {
  assemble,
  declaredFacts,
  documentFacts,
  type Fact,
  factId,
  factsOf,
  keyFacts,
  labelFacts,
  newFact,
} from "../facts.js";
import type { ImportedModels } from "../ossie/kept-models.js";
import { isText, type Origin, type Statement } from "../sources/sources.js";
import type { AssetEntry, Entry } from "./entry.js";
import { assetsIn, matchTables } from "./match-tables.js";

/** A name in a file that the catalog does not have. */
export interface Unmatched {
  readonly name: string;
  readonly path: string;
  readonly line: number | null;
}

/**
 * Turns entries into statements about the catalog's own tables and columns. With `create`, for a catalog that has no
 * warehouse, the entries also say which tables and columns exist.
 */
export function matchEntries(
  entries: readonly Entry[],
  known: Catalog,
  { create, defaultSchema, ...declaring }: { create: boolean; defaultSchema?: string } & Omit<Declaring, "tables">,
): Imports & ImportedModels & { unmatched: Unmatched[] } {
  const created = create ? newStructure(entries, known) : [];
  const catalog = create ? assemble([...factsOf(known), ...created]) : known;
  const tables = matchTables(entries, catalog, defaultSchema);
  const unmatched: Unmatched[] = [];
  const declared = new Set<Entry>(
    entries.flatMap(({ path, origin, ...entry }) =>
      entry.about === "manifest"
        ? declarations(entry.manifest, { ...declaring, tables }).map((told) => ({ ...told, path, origin }))
        : [],
    ),
  );
  const metrics = [...declared].filter((entry) => entry.about === "term");
  const termNames = [...catalog.terms, ...metrics, ...entries.filter((entry) => entry.about === "term")];
  // A constraint's key comes later than an entity's, and so wins. A metric is all that its project says under its name.
  const others = entries.filter(
    (entry) => entry.about !== "term" || findNamed(metrics, entry.name)?.path !== entry.path,
  );
  const byName = new Map(catalog.tables.map((table) => [table.name, table]));

  const found = [...declared, ...others].flatMap((entry) => {
    const miss = (name: string): undefined => void unmatched.push({ name, path: entry.path, line: entry.line ?? null });
    const lookup: Lookup = {
      table: (name) => (declared.has(entry) ? byName : tables).get(name) ?? miss(name),
      column: (table, name) =>
        findNamed(table.columns, name)?.name ?? miss(targetName({ table: table.name, column: name })),
      term: (name) => findNamed(termNames, name)?.name ?? name,
    };
    return entryFacts(entry, lookup).map((own) => ({ own, path: entry.path, origin: originOf(entry) }));
  });

  // Two rows of one file about the same thing add up. Between files of one name, the later one wins.
  const bySource = groupBy(found, ({ own, origin }) => `${factId(own)}\0${origin.format}\0${origin.name}`);
  const statements = [...bySource.values()].map((same): Statement => {
    const { own, origin, path } = same.findLast((one) => one.own.value !== "") ?? same[0];
    const values = unique(same.filter((one) => one.path === path).map((one) => one.own.value));
    return { ...own, origin, ...(isText(own) && { value: values.reduce(appendSentence, "") }) };
  });
  const covered = entries.flatMap((entry) => {
    const table = entry.about === "asset" && entry.complete && tables.get(entry.table);
    return table ? { table: table.name, origin: originOf(entry) } : [];
  });
  const nodes = entries
    .filter((entry) => entry.about === "node")
    .map(({ node, ...at }) => ({
      ...at,
      node: node && { ...node, table: tables.get(node.table ?? "")?.name ?? null },
    }));
  const structure = created.map((own): Statement => ({ ...own, origin: { format: "file", name: "" } }));
  return {
    statements: [...structure, ...statements],
    covered,
    nodes,
    models: entries.flatMap((entry) =>
      entry.about === "model" ? { model: entry.model, origin: originOf(entry) } : [],
    ),
    unmatched: unique(unmatched, ({ name }) => name),
  };
}

function originOf({ origin, path }: Entry): Origin {
  return origin ?? { format: /\.(csv|tsv|xlsx)$/i.test(path) ? "dictionary" : "file", name: basename(path) };
}

/** Gives the catalog's own spelling of a name, and notes those that it lacks. */
interface Lookup {
  table(name: string): Table | undefined;
  column(table: Table, name: string): string | undefined;
  term(name: string): string;
}

function entryFacts(entry: Entry, lookup: Lookup): Fact[] {
  if (entry.about === "node" || entry.about === "model" || entry.about === "manifest") return [];
  if (entry.about === "term") return [newFact("term", { name: lookup.term(entry.name) }, entry.definition)];
  if (entry.about === "document")
    return documentFacts({ ...entry, tables: entry.tables.flatMap((name) => lookup.table(name)?.name ?? []) });
  const table = lookup.table(entry.table);
  const column = table && entry.column !== null ? lookup.column(table, entry.column) : null;
  if (!table) return [];
  if (column === undefined) {
    // A field inside a column, such as `address.street`, is read with it, so the column takes the field's tags.
    const outer = findNamed(table.columns, entry.column?.split(".")[0] ?? "");
    return outer ? labelFacts("tag", table.name, outer.name, entry.tags ?? []) : [];
  }
  const { description, owners = [], tags = [], terms = [], upstream = [], queries = [], checks } = entry;
  const { name } = table;
  const parents = upstream.flatMap((parent) => lookup.table(parent)?.name ?? []).filter((parent) => parent !== name);
  return [
    ...(description === undefined ? [] : [newFact("description", { table: name, column }, description)]),
    ...declaredFacts(name, column, entry.declared),
    ...labelFacts("owner", name, null, owners),
    ...labelFacts("tag", name, column, tags),
    ...labelFacts("term-link", name, column, terms.map(lookup.term)),
    ...labelFacts("upstream", name, null, parents),
    // A query with a title is replaced by a later one with that title.
    ...queries.map((query) =>
      newFact("query", { table: name, name: hashText(query.name || query.sql) }, JSON.stringify(query)),
    ),
    ...(checks ? [newFact("checks", { table: name }, JSON.stringify(checks))] : []),
    ...declaredKeys(entry, table, lookup),
  ];
}

function declaredKeys(entry: AssetEntry, table: Table, lookup: Lookup): Fact[] {
  const columnsOf = (owner: Table, names: readonly string[]): string[] => {
    const columns = names.flatMap((name) => lookup.column(owner, name) ?? []);
    return columns.length === names.length ? columns : [];
  };
  const foreignKeys = (entry.foreignKeys ?? []).flatMap((key) => {
    const parent = lookup.table(key.table);
    if (!parent) return [];
    const columns = columnsOf(table, key.columns);
    const references = key.references.length > 0 ? columnsOf(parent, key.references) : parent.primaryKey;
    return columns.length > 0 && columns.length === references.length
      ? [{ columns, table: parent.name, references }]
      : [];
  });
  return keyFacts(table.name, { primaryKey: columnsOf(table, entry.primaryKey ?? []), foreignKeys });
}

/** The names that two files give to tables with no column in common, which are likely of different databases. */
export function collidingTables(entries: readonly Entry[]): string[] {
  const columns = assetsIn(entries).filter(({ column }) => column !== null);
  return [...groupBy(columns, ({ table }) => table.toLowerCase()).values()].flatMap((same) => {
    const [first = [], ...others] = [...groupBy(same, ({ path }) => path).values()].map((own) =>
      own.map(({ column }) => column?.toLowerCase()),
    );
    return others.some((other) => !other.some((column) => first.includes(column))) ? same[0].table : [];
  });
}

function newStructure(entries: readonly Entry[], known: Catalog): Fact[] {
  return [...groupBy(assetsIn(entries), ({ table }) => table.toLowerCase()).values()].flatMap((group) => {
    const existing = findTable(known.tables, group[0].table);
    const table = existing?.name ?? group[0].table;
    const kind = group.some(({ column, type }) => column === null && type === "view") ? "view" : "table";
    const declared = group.filter(({ mustExist }) => !mustExist);
    const columns = unique(declared, ({ column }) => column?.toLowerCase()).flatMap(({ column, type = "" }) =>
      column === null || findNamed(existing?.columns ?? [], column) ? [] : newFact("column", { table, column }, type),
    );
    return existing ? columns : [newFact("table", { table }, kind), ...columns];
  });
}
