import { type Catalog, findTarget } from "../../catalog/catalog.js";
import { findNamed, findTable, sameName, tablePath } from "../../core/names.js";
import type { GapTarget } from "../../core/subject.js";
import { mentions } from "../../core/words.js";
import { RESERVED } from "../../sql/quoting.js";
import { is, nameOf, type Token } from "../../sql/tokens.js";
import type { DraftParts } from "./text.js";

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const DOTTED_OR_SNAKE = new RegExp(
  String.raw`${NAME}(?:\.${NAME})+|(?<![\p{L}\p{N}_])\p{L}[\p{L}\p{N}]*_[\p{L}\p{N}_]+`,
  "gu",
);
const FILE_OR_HOST = /^(md|ya?ml|json|csv|sql|py|js|ts|txt|pdf|xlsx?|parquet|com|org|net|io|ai|co|dev)$/i;
/** An owner is told from "a nightly job" by a capital, an @ or the word "team". */
const OWNER =
  /\b(?:(?:[Oo]wned|[Mm]aintained) by|(?:[Oo]wner|[Ss]teward)(?: is|:)) (?:the )?((?:@[\w-]+|[\w-]+ team|\p{Lu}[\w-]*)(?: \p{Lu}[\w-]*)*)/u;
const OPERATORS = ["=", "<", ">", "!", "+", "-", "*", "/", "in", "is", "like", "between"];
/** SQL's own words that are reserved in no dialect. */
const SQL_WORDS =
  /^(date|time(stamp)?(tz)?|(year|month|week|day|hour|minute|second)s?|text|varchar|numeric|bigint|signed)$/;

/** A table, column, term or owner that the text names and the catalog lacks, as an objection. */
export function unknownName(
  { text, sql, prose, bare }: DraftParts,
  catalog: Catalog,
  target: GapTarget,
  current: string,
  byPerson = false,
): string | undefined {
  const known = new Set(
    catalog.tables
      .flatMap(({ name, columns }) => [...tablePath(name), ...columns.map((column) => column.name)])
      .map((name) => name.toLowerCase()),
  );
  const exists = (path: readonly string[]): boolean => {
    const [last = "", table] = path.toReversed();
    if (table === undefined) return known.has(last.toLowerCase());
    if (findTable(catalog.tables, path.join("."))) return true;
    return findTarget(catalog, { table: path.slice(0, -1).join("."), column: last }) !== undefined;
  };
  const inProse = (bare.match(DOTTED_OR_SNAKE) ?? [])
    .map((name) => name.split("."))
    // "e.g." and "schema.yml" name nothing.
    .filter(
      (path) => path.length === 1 || (path.every(({ length }) => length > 1) && !FILE_OR_HOST.test(path.at(-1) ?? "")),
    );
  const called = [...text.matchAll(/\b(?:table|column|join(?: to| with)?) `(\w+)`|`(\w+)` (?:table|column)/gi)].map(
    ([, a, b]) => [a ?? b ?? ""],
  );
  const missing = [...inProse, ...called, ...sql.flatMap(namesIn)].find(
    (path) => !exists(path) && !mentions(current, path.join(".")),
  );
  const advice = byPerson ? ". Check the spelling. If you mean something else by it, put it in double quotes" : "";
  if (missing) return `it names ${missing.join(".")}, which is no table or column in the catalog${advice}`;

  const terms = [...prose.matchAll(/\bterm ["“]([^"”]+)["”]/gi)].map(([, name = ""]) => name);
  const term = terms.find((name) => !findNamed(catalog.terms, name) && !sameName(name, target.term ?? ""));
  if (term) return `it names the term "${term}", which the glossary lacks`;

  const owner = OWNER.exec(prose)?.[1];
  const isKnown = (said: string): boolean =>
    catalog.tables.some(({ owners }) => owners.some((own) => mentions(said, own) || mentions(own, said)));
  return owner && !isKnown(owner)
    ? `it names ${owner.trim()} as an owner, and the catalog has no such owner`
    : undefined;
}

/** The names in a piece of SQL that can only be tables or columns, each with its qualifiers. */
function namesIn(tokens: readonly Token[]): string[][] {
  return tokens.flatMap((token, i) => {
    const name = nameOf(token);
    if (name === undefined || is(tokens[i + 1], ".", "(") || is(tokens[i - 1], ":", "as")) return [];
    const path = [name];
    for (let at = i; is(tokens[at - 1], "."); at -= 2) path.unshift(nameOf(tokens[at - 2]) ?? "");
    const operand = is(tokens[i - 1], ...OPERATORS) || is(tokens[i + 1], ...OPERATORS) || is(tokens[i + 1], ")");
    const isWord = RESERVED.has(name) || SQL_WORDS.test(name);
    return path.length > 1 || (!isWord && token.kind === "word" && (operand || name.includes("_"))) ? [path] : [];
  });
}
