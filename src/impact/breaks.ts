import type { Catalog, Table } from "../catalog/catalog.js";
import type { Check } from "../catalog/checks.js";
import { withoutArguments } from "../catalog/dbt/test-name.js";
import { checkOf } from "../catalog/declared-checks.js";
import { type Change, changeOf, describeFact, type Fact, factsOf } from "../catalog/facts.js";
import type { AssetGraph, Attachments, Dataset } from "../catalog/lineage/graph.js";
import { withoutRecords } from "../catalog/records.js";
import { findNamed, findTable, type Target as Named, sameName, tablePath, targetName } from "../core/names.js";
import type { Dialect } from "../core/schema.js";
import { readNames } from "../sql/atoms/names.js";
import { type Edit, splice } from "../sql/syntax/tree.js";
import { is, nameOf, tokenize } from "../sql/tokens.js";
import type { Question } from "../suites/question.js";
import type { Located } from "./locate.js";
import { mentionFinder } from "./mentions/finder.js";
import { rewritesFor } from "./mentions/rewrite.js";
import { changesMeaning, removesName } from "./operation.js";

/** Something that was written down, and that an operation makes wrong. */
export interface Break {
  readonly kind:
    | ("question" | "term" | "description" | "document" | "query" | "assertion")
    | ("claim" | "test" | "metric" | "measure" | "dimension" | "entity");
  /** A question's id, a term's name, or such as "description of orders.status". */
  readonly name: string;
  /** The suite, for a question. */
  readonly in: string | null;
  readonly text: string;
  /** False where it may only give another result. */
  readonly certain: boolean;
  /** It still works, and is known to rest on what now means something else. */
  readonly changes?: true;
  /** The operation's place in the list. */
  readonly operation: number;
}

export interface Written {
  readonly catalog: Catalog;
  readonly dialect: Dialect;
  readonly questions: readonly (Question & { readonly suite: string })[];
  readonly graph: Pick<AssetGraph, "attachments">;
}

/** Also gives, for renames, the catalog's texts with the new names in them. */
export async function findBreaks(
  operations: readonly Located[],
  sources: readonly Dataset[],
  written: Written,
): Promise<{ breaks: Break[]; edits: Change[] }> {
  const catalog = withoutRecords(written.catalog);
  const texts = factsOf(catalog).filter(({ kind }) => kind === "description" || kind === "term" || kind === "document");
  const checks = catalog.tables.flatMap(({ name, checks: own = [] }) => own.map((one) => checkOf(name, one)));
  const edited = new Map<Fact, Edit[]>();
  const attached = new Map<string, Attachments>();
  const breaks: Break[] = [];
  for (const [i, operation] of operations.entries()) {
    const dataset = sources.find(({ urn }) => urn === operation.urn);
    if (!dataset || !mayAlterValues(operation)) continue;
    const { column, kind } = operation;
    const table = findNamed(catalog.tables, dataset.table ?? "");
    const name = tablePath(operation.table).at(-1) ?? "";
    const fatal = removesName(operation);
    const note = (what: Break["kind"], title: string, text: string, certain: boolean, suite: string | null = null) =>
      breaks.push({
        ...{ kind: what, name: title, in: suite, text, certain: fatal && certain, operation: i },
        ...(certain && changesMeaning(operation) && { changes: true }),
      });
    const reads = (sql: string) =>
      readsTarget(sql, { name, table: operation.done ? undefined : table, column }, catalog, written.dialect);

    for (const { id, question, sql, suite } of table ? written.questions : []) {
      const found = sql.map(reads);
      const certain = found.every((one) => one === "names");
      if (found.some(Boolean)) note("question", id, question, certain, suite);
    }
    const { queries, assertions } = attached.get(dataset.urn) ?? (await written.graph.attachments(dataset));
    attached.set(dataset.urn, { queries, assertions });
    for (const query of queries) {
      const found = reads(query.sql);
      if (found) note("query", query.name || "An observed query", query.sql, found === "names");
    }
    for (const { name: title, column: own } of assertions) {
      if (column === null || sameName(own ?? column, column))
        note("assertion", withoutArguments(title, own), own ?? "", column === null || own !== null);
    }
    const isHit = (named: Named): boolean =>
      findTable(catalog.tables, named.table) === table && (column === null || sameName(named.column ?? "", column));
    for (const check of table ? checks : []) {
      const named = namedBy(check);
      if (named.some(isHit))
        note("assertion", check.name, `It checks ${named.map(targetName).join(" against ")}.`, true);
    }
    if (!table || kind === "replace" || kind === "drop-not-null") continue;
    const finder = mentionFinder(catalog, table, operation);
    for (const fact of texts) {
      const goesWithIt =
        fact.table === table.name &&
        (column === null ? kind === "drop-table" : kind === "drop-column" && fact.column === column);
      const mentions = goesWithIt || (!fatal && fact.kind !== "term") ? [] : finder(fact);
      if (mentions.length === 0) continue;
      const title = fact.kind === "description" ? describeFact(fact) : (fact.name ?? "");
      const certain = mentions.some((mention) => mention.certain);
      note(fact.kind as Break["kind"], title, fact.value, certain);
      edited.set(fact, [...(edited.get(fact) ?? []), ...rewritesFor(mentions, operation, operations)]);
    }
    for (const term of kind === "drop-column" ? (findNamed(table.columns, column ?? "")?.terms ?? []) : []) {
      if (!breaks.some((other) => other.kind === "term" && other.name === term))
        note("term", term, `It is linked to ${name}.${column}.`, false);
    }
  }
  // All at once, so that a name which one rename gives is not taken for the name that another takes away.
  const edits = [...edited].map(([fact, own]) => changeOf(fact, fact.value, splice(fact.value, own)));
  return { breaks, edits: edits.filter(({ before, after }) => before !== after) };
}

export function mayAlterValues({ kind, widens }: Located): boolean {
  return kind !== "add-column" && kind !== "set-not-null" && !widens;
}

/** What a check is on, and what it refers to in another table. */
function namedBy({ table, column, demand }: Check): Named[] {
  return [
    { table, column },
    ...(demand.kind === "relationship" ? [{ table: demand.table, column: demand.references }] : []),
  ];
}

interface Target {
  readonly name: string;
  /** Undefined where the catalog cannot resolve a query's names to it. */
  readonly table: Table | undefined;
  readonly column: string | null;
}

/** `names`: the query names the target. `may`: it reads it through `*`, or could not be read. */
function readsTarget(
  sql: string,
  { name, table, column }: Target,
  catalog: Catalog,
  dialect: Dialect,
): "names" | "may" | undefined {
  if (!sql.toLowerCase().includes(name.toLowerCase())) return undefined;
  const tokens = tokenize(sql, dialect);
  const has = (word: string): boolean => tokens.some((token) => nameOf(token) === word.toLowerCase());
  const starred = tokens.some((token, i) => is(token, "*") && is(tokens[i - 1], "select", "distinct", ",", "."));
  if (!has(name) || (column !== null && !has(column) && !starred)) return undefined;
  const read = table && readNames(sql, { dialect, tables: catalog.tables });
  if (!table || !read) return "may";
  if (!read.tables.some((source) => source.table === table.name)) return undefined;
  if (column === null || read.mentions.some((use) => use.table === table.name && sameName(use.column, column)))
    return "names";
  return starred || tokens.some((token) => is(token, "using", "natural")) ? "may" : undefined;
}
