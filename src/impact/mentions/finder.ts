import type { Catalog, Table } from "../../catalog/catalog.js";
import { parseDatasetUrn } from "../../catalog/datahub/urns.js";
import type { Fact } from "../../catalog/facts.js";
import { findNamed, sameName, tablePath } from "../../core/names.js";
import type { Span } from "../../sql/syntax/tree.js";
import type { Located } from "../locate.js";
import { mentionsInProse } from "./in-prose.js";
import { mentionsInQuery } from "./in-query.js";
import type { Mention, Sought } from "./mention.js";

const ADDRESS =
  /(?:\b[a-z][a-z0-9+]*:\/\/|\bwww\.|(?<=^|[\s`("'])[.~]*\/(?=\w+[/.]))[^\s`"')]+|(?<![\w.+-])[\w.+-]+@[\w.-]+/gi;
const FILE = /(?<![\w./-])[\w./-]+\.(csv|tsv|jsonl?|parquet|sql|ya?ml|md|txt|html?|pdf|xlsx?|py|gz|zip)(?![\w])/gi;
const CODE = /(`+)([^`][\s\S]*?)\1/dg;
/** Outside backticks, only a SELECT that is not the English verb. It ends with its sentence or its paragraph. */
const QUERY =
  /(?:\b(?:SELECT|WITH(?= \w+ AS \())|^[ \t]*(?:select|with(?= \w+ as \()))\s[\s\S]*?(?=;|\.\s|\.?(?![\s\S])|\n\s*\n)/gm;
const READS = /(?:\b(?:from|join|into)|^\s*update)\s+["`(\p{L}_]/iu;
/** Such as `EXTRACT(year FROM made)`, whose FROM names no table. */
const NO_SOURCE = /\b(?:extract|substring|trim|overlay)\s*\([^()]*?\bfrom\b|\bdistinct\s+from\b/gi;

const blank = (text: string): string => " ".repeat(text.length);
const readsTables = (sql: string): boolean => READS.test(sql.replace(NO_SOURCE, ""));

/** Finds, in each of the catalog's texts, the name of what an operation changes. */
export function mentionFinder(
  { tables, documents }: Catalog,
  table: Table,
  operation: Located,
): (fact: Fact) => Mention[] {
  const { column } = operation;
  const others = tables.filter((other) => other !== table);
  const word = column ?? tablePath(operation.table).at(-1) ?? "";
  const sought: Sought = { table, column, word, others, isTable: tableMatcher(table, operation) };
  const shared = column !== null && others.some((other) => findNamed(other.columns, column));
  const terms = [table, ...table.columns].flatMap((item) => item.terms);
  const titles = documents.filter((document) => document.tables.includes(table.name)).map(({ title }) => title);
  const isAbout = (fact: Fact): boolean =>
    fact.kind === "description"
      ? fact.table === table.name
      : (fact.kind === "term" ? terms : titles).includes(fact.name ?? "");
  return (fact) =>
    fact.value.toLowerCase().includes(word.toLowerCase())
      ? mentionsIn(fact.value, sought, !shared || isAbout(fact))
      : [];
}

function mentionsIn(original: string, sought: Sought, loose: boolean): Mention[] {
  const text = original
    .replace(ADDRESS, blank)
    .replace(FILE, (file, extension: string) => (findNamed(sought.table.columns, extension) ? file : blank(file)));
  const code = [...text.matchAll(CODE)].map(({ indices }): Span => {
    const [start = 0, end = 0] = indices?.[2] ?? [];
    return { start, end };
  });
  const plain = [...text.matchAll(QUERY)]
    .map(({ index, 0: { length } }) => ({ start: index, end: index + length }))
    .filter(({ start }) => !code.some((span) => span.start <= start && start < span.end));
  const slice = ({ start, end }: Span): string => text.slice(start, end);
  const queries = [...plain, ...code].filter((span) => readsTables(slice(span)));
  const inQueries = queries.flatMap((query) => mentionsInQuery(slice(query), sought, query.start));
  const inProse = mentionsInProse(text, code, sought, loose).filter(
    ({ start }) => !queries.some((query) => query.start <= start && start < query.end),
  );
  return [...inQueries, ...inProse];
}

/** Once a rename is made, the catalog has the new name and the texts the old, so the last part is the migration's. */
function tableMatcher(table: Table, { table: written, urn }: Located): Sought["isTable"] {
  const name = tablePath(written).at(-1) ?? "";
  const own = tablePath(table.name).slice(0, -1);
  const homes = [
    ...(own.length > 0 ? [own] : [["public"], ["main"]]),
    tablePath(written).slice(0, -1),
    parseDatasetUrn(urn)?.path.slice(0, -1) ?? [],
  ];
  return (path) =>
    sameName(path.at(-1) ?? "", name) &&
    homes.some((home) =>
      path
        .slice(0, -1)
        .reverse()
        .every((part, i) => sameName(part, home.at(-1 - i) ?? "")),
    );
}
