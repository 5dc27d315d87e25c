import { metricNameIn } from "../../../catalog/context/term-names.js";
import { sqlIn } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { findNamed, findTable, tableName } from "../../../core/names.js";
import { likelyMeant, list } from "../../../core/prose.js";
import type { TableSchema } from "../../../core/schema.js";
import { stems } from "../../../core/words.js";
import { RESERVED } from "../../../sql/quoting.js";
import { is, nameOf, type Token, tokenize } from "../../../sql/tokens.js";
import { type Edit, hideQuoted } from "../sentences.js";
import type { Outcome, Passage, StatementKind } from "../statement.js";

const WORKS = /[=<>(]|\s[-+*/]\s|\b(is|in|like|between)\s/i;
/** Any two columns may share these. */
const PLAIN_PARTS = stems("at on by is has id key no num number code cd date dt ts time flag type name");
const TEMPLATE = /\{[{%]|\.\.\.|…|<\w+>|(?<![:\w])[:@$]\w/;
const NAMED = /(?<![\w./@-])([\p{L}_]\w*)\.([\p{L}_]\w+)(?![\w(/@-]|\.\w)/gu;
const ELSEWHERE =
  /\b(was|were|formerly|previously|replac\w+|renamed|dropped|removed|source|upstream|from|legacy|old|file)\b/i;
const FILE_OR_HOST = /^(md|ya?ml|json|csv|tsv|sql|py|js|ts|txt|pdf|xlsx?|parquet|com|org|net|io|ai|co|dev)$/i;

/** SQL in a text still runs. Words that only look like SQL, such as a formula over other terms, are left alone. */
export const sql: StatementKind = (sentence, passage) =>
  ((passage.term && !metricNameIn(passage.text)) || sentence.text.includes("`") ? sqlIn(sentence.text) : []).flatMap(
    (code) => {
      const start = sentence.start + sentence.text.indexOf(code);
      if (TEMPLATE.test(hideQuoted(code))) return [];
      if (!WORKS.test(code) && !/^select\s/i.test(code)) return [];
      return { at: { start, end: start + code.length }, readsAll: true, hold: () => runs(code, start, passage) };
    },
  );

/** A column that the prose names with its table is still there. */
export const names: StatementKind = (sentence, { survey, table: own }) =>
  [...(ELSEWHERE.test(sentence.plain) ? [] : sentence.plain.matchAll(NAMED))].flatMap(
    ({ index, 0: whole, 1: of = "", 2: name = "" }) => {
      const table = survey.table(of);
      if (
        !table ||
        survey.table(whole) ||
        findNamed(table.columns, name) ||
        findNamed(own.columns, of) ||
        FILE_OR_HOST.test(name)
      )
        return [];
      const at = { start: sentence.start + index, end: sentence.start + index + whole.length };
      const now = renamedTo(name, [table]);
      const edits = now ? [{ ...at, text: `${of}.${now}` }] : [];
      const stale = { evidence: [`${table.name} has no column ${name}.`], found: name, edits, inDoubt: true };
      return { at, readsAll: true, hold: async () => stale };
    },
  );

async function runs(code: string, start: number, passage: Passage): Promise<Outcome> {
  const { survey, approved, term } = passage;
  const tokens = tokenize(code, survey.dialect);
  const isQuery = is(tokens[0], "select", "with") && tokens.some((token) => is(token, "from"));
  const pathTo = (i: number): string[] => [
    ...(is(tokens[i - 1], ".") ? pathTo(i - 2) : []),
    tokens[i]?.kind === "word" ? code.slice(tokens[i].start, tokens[i].end) : (tokens[i]?.value ?? ""),
  ];
  /** The table whose name ends at this token, with its schema or without. */
  const tableAt = (i: number): TableSchema | undefined => {
    const name = tableName(pathTo(i));
    return survey.table(name) ?? findTable([passage.table], name) ?? findTable(survey.schema.tables, name);
  };
  const named = tokens.flatMap(
    (_, i) =>
      ((is(tokens[i + 1], ".") || is(tokens[i + 1 - 2 * pathTo(i).length], "from", "join")) && tableAt(i)) || [],
  );
  const tables = unique([...named, passage.table]);
  const run = (text: string) => {
    const from = tables.map(({ name }) => survey.quote.table(name)).join(" CROSS JOIN ");
    const query = isQuery ? text.replace(/;\s*$/, "") : `SELECT ${text} AS checked FROM ${from} WHERE 1 = 0`;
    return survey.counts(`SELECT COUNT(*) FROM (${query}\n) q WHERE 1 = 0`);
  };
  const result = await run(code);
  if (!("problem" in result)) return "true";
  if (!result.isInvalid) return result;

  const isOurs = approved.some(({ words }) => words.includes(code));
  const isOnColumns =
    term !== null &&
    (/\b(sum|avg|count|min|max)\(|[=<>] ?['\d]/i.test(code) ||
      tokens.some(({ value }) => value.includes("_") && findNamed(passage.table.columns, value)));
  const missing = tokens.flatMap((token, i): { token: Token; of: TableSchema[] } | [] => {
    const name = nameOf(token);
    if (!name || RESERVED.has(name) || is(tokens[i + 1], ".", "(") || is(tokens[i - 1], "as", ":", "from", "join"))
      return [];
    const qualified = is(tokens[i - 1], ".");
    const of = qualified ? [tableAt(i - 2) ?? []].flat() : tables;
    // A bare name may be another table's, or another term's.
    const isKnown = (): boolean =>
      passage.isTerm(name) || survey.schema.tables.some(({ columns }) => findNamed(columns, name));
    const isColumn = qualified || isOurs || isQuery || (isOnColumns && name.includes("_") && !isKnown());
    return isColumn && of.length > 0 && !of.some(({ columns }) => findNamed(columns, name)) ? { token, of } : [];
  });
  if (missing.length === 0 && !isOurs && !isQuery) return { problem: "It is not SQL that runs by itself." };
  const edits = missing.flatMap(({ token, of }): Edit | [] => {
    const now = renamedTo(token.value, of);
    return now ? { start: token.start, end: token.end, text: survey.quote.name(now) } : [];
  });
  const mended = edits.reduceRight((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), code);
  const isMended = edits.length > 0 && !("problem" in (await run(mended)));
  const lost = unique(missing.map(({ token }) => token.value));
  return {
    evidence: [
      lost.length > 0
        ? `It no longer runs, since there is no column ${list(lost, "or")}.`
        : `It no longer runs: ${result.problem}`,
      ...(isMended ? [`It runs with ${list(unique(edits.map(({ text }) => text)))}.`] : []),
    ],
    found: lost.join(),
    edits: isMended ? edits.map((edit) => ({ ...edit, start: start + edit.start, end: start + edit.end })) : [],
    inDoubt: true,
  };
}

/** The one column whose name is most like that of a column that has gone. */
function renamedTo(name: string, tables: readonly TableSchema[]): string | undefined {
  const all = tables.flatMap(({ columns }) => columns.map((column) => column.name));
  const shared = (other: string): number =>
    stems(other).filter((part) => stems(name).includes(part) && !PLAIN_PARTS.includes(part)).length;
  const most = Math.max(1, ...all.map(shared));
  const [best, another] = all.filter((other) => shared(other) === most);
  return likelyMeant(name, all) ?? (another ? undefined : best);
}
