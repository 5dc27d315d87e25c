import type { Catalog, Table } from "../catalog/catalog.js";
import { type Change, changeOf, describeFact, type Fact, factsOf } from "../catalog/facts.js";
import type { Attachments, Dataset } from "../catalog/lineage/graph.js";
import { withoutRecords } from "../catalog/records.js";
import { findNamed, sameName, tablePath } from "../core/names.js";
import type { Dialect } from "../core/schema.js";
import { analyse } from "../sql/analyse.js";
import { loadParser } from "../sql/parser.js";
import { is, nameOf, tokenize } from "../sql/tokens.js";
import type { Question } from "../suites/question.js";
import type { Located } from "./locate.js";
import { removesName } from "./operation.js";

/** Something that was written down, and that an operation makes wrong. */
export interface Break {
  readonly kind: "question" | "term" | "description" | "document" | "query" | "assertion";
  /** A question's id, a term's name, or such as "description of orders.status". */
  readonly name: string;
  /** The suite, for a question. */
  readonly in: string | null;
  readonly text: string;
  /** False where it may only give another result. */
  readonly certain: boolean;
  /** The operation's place in the list. */
  readonly operation: number;
}

export interface Written {
  readonly catalog: Catalog;
  readonly dialect: Dialect;
  readonly questions: readonly (Question & { readonly suite: string })[];
  attachments(dataset: Dataset): Promise<Attachments>;
}

/** Also gives, for renames, the catalog's texts with the new names in them. */
export async function findBreaks(
  operations: readonly Located[],
  sources: readonly Dataset[],
  written: Written,
): Promise<{ breaks: Break[]; edits: Change[] }> {
  const catalog = withoutRecords(written.catalog);
  const texts = factsOf(catalog).filter(({ kind }) => kind === "description" || kind === "term" || kind === "document");
  const edited = new Map<Fact, string>();
  const breaks: Break[] = [];
  for (const [i, operation] of operations.entries()) {
    const dataset = sources.find(({ urn }) => urn === operation.urn);
    if (!dataset || operation.kind === "add-column" || operation.widens || operation.kind === "set-not-null") continue;
    const { column, to, kind } = operation;
    const table = findNamed(catalog.tables, dataset.table ?? "");
    const name = tablePath(operation.table).at(-1) ?? "";
    const fatal = removesName(operation);
    const note = (
      what: Break["kind"],
      title: string,
      text: string,
      certain: boolean,
      suite: string | null = null,
    ): void => void breaks.push({ kind: what, name: title, in: suite, text, certain: fatal && certain, operation: i });
    const reads = (sql: string) =>
      readsTarget(sql, { name, table: operation.done ? undefined : table, column }, catalog, written.dialect);

    for (const { id, question, sql, suite } of table ? written.questions : []) {
      const found = await Promise.all(sql.map(reads));
      if (found.some(Boolean))
        note(
          "question",
          id,
          question,
          found.every((one) => one === "names"),
          suite,
        );
    }
    const { queries, assertions } = await written.attachments(dataset);
    for (const query of queries) {
      const found = await reads(query.sql);
      if (found) note("query", query.name || "An observed query", query.sql, found === "names");
    }
    for (const assertion of assertions) {
      if (column === null || sameName(assertion.column ?? column, column))
        note("assertion", assertion.name, assertion.column ?? "", column === null || assertion.column !== null);
    }
    if (!table || kind === "replace" || kind === "drop-not-null") continue;
    const finder = mentionFinder(catalog, table, name, column);
    for (const fact of texts) {
      const pattern = finder(fact);
      const goesWithIt =
        fact.table === table.name &&
        (column === null ? kind === "drop-table" : kind === "drop-column" && fact.column === column);
      if (goesWithIt || !pattern.test(fact.value) || (!fatal && fact.kind !== "term")) continue;
      note(
        fact.kind as Break["kind"],
        fact.kind === "description" ? describeFact(fact) : (fact.name ?? ""),
        fact.value,
        true,
      );
      const renamed = kind === "rename-column" ? to : kind === "rename-table" ? tablePath(to ?? "").at(-1) : undefined;
      if (renamed)
        edited.set(
          fact,
          (edited.get(fact) ?? fact.value).replace(new RegExp(pattern, "giu"), () => renamed),
        );
    }
    for (const term of kind === "drop-column" ? (findNamed(table.columns, column ?? "")?.terms ?? []) : []) {
      if (!breaks.some((other) => other.kind === "term" && other.name === term))
        note("term", term, `It is linked to ${name}.${column}.`, false);
    }
  }
  return {
    breaks,
    edits: [...edited]
      .filter(([fact, text]) => text !== fact.value)
      .map(([fact, text]) => changeOf(fact, fact.value, text)),
  };
}

interface Target {
  readonly name: string;
  /** Undefined where the catalog cannot resolve a query's names to it. */
  readonly table: Table | undefined;
  readonly column: string | null;
}

/** `names`: the query names the target. `may`: it reads it through `*`, or could not be analysed. */
async function readsTarget(
  sql: string,
  { name, table, column }: Target,
  catalog: Catalog,
  dialect: Dialect,
): Promise<"names" | "may" | undefined> {
  if (!sql.toLowerCase().includes(name.toLowerCase())) return undefined;
  const tokens = tokenize(sql, dialect);
  const has = (word: string): boolean => tokens.some((token) => nameOf(token) === word.toLowerCase());
  const starred = tokens.some((token, i) => is(token, "*") && is(tokens[i - 1], "select", "distinct", ",", "."));
  if (!has(name) || (column !== null && !has(column) && !starred)) return undefined;
  const analysis = table && analyse(sql, catalog.tables, await loadParser(dialect));
  if (!table || !analysis) return "may";
  if (!analysis.tables.some((source) => source.table === table.name)) return undefined;
  if (column === null || analysis.uses.some((use) => use.table === table.name && sameName(use.column, column)))
    return "names";
  return starred || tokens.some((token) => is(token, "using", "natural")) ? "may" : undefined;
}

/**
 * For each text, the pattern of the target's name in it. A qualified name counts anywhere. A bare one counts only where
 * it is plainly code, in backticks or with an underscore, and where no other table could be meant.
 */
function mentionFinder(
  { tables, documents }: Catalog,
  table: Table,
  name: string,
  column: string | null,
): (fact: Fact) => RegExp {
  const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const [start, end] = ["(?<![\\p{L}\\p{N}_])", "(?![\\p{L}\\p{N}_])"];
  const word = column ?? name;
  const inCode = "(?<=^[^`]*(?:`[^`]*`[^`]*)*`(?:[^`']|'[^`']*')*)";
  const code = word.includes("_") ? "(?<!')" : `(?=${literal(word)})${inCode}`;
  const qualified =
    column === null
      ? `${start}${literal(name)}(?="?\\.["\\p{L}_])`
      : `(?<=${start}${literal(name)}"?\\."?)${literal(column)}${end}`;
  const bare = `${column === null ? "" : '(?<!\\."?)'}${start}${code}${literal(word)}${end}`;
  const [strict, loose] = [new RegExp(qualified, "iu"), new RegExp(`${qualified}|${bare}`, "iu")];
  const shared = column !== null && tables.some((other) => other !== table && findNamed(other.columns, column));
  const terms = [table, ...table.columns].flatMap((item) => item.terms);
  const titles = documents.filter((document) => document.tables.includes(table.name)).map(({ title }) => title);
  const isAbout = (fact: Fact): boolean =>
    fact.kind === "description"
      ? fact.table === table.name
      : (fact.kind === "term" ? terms : titles).includes(fact.name ?? "");
  return (fact) => (!shared || isAbout(fact) ? loose : strict);
}
