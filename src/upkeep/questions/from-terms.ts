import type { Term } from "../../catalog/catalog.js";
import { mayTurn } from "../../claims/described.js";
import { hasName, literally, sqlIn } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { stems } from "../../core/words.js";
import { identifies } from "../../referee/language/names.js";
import { isAggregate } from "../../sql/atoms/canonical.js";
import { isPredicate } from "../../sql/atoms/predicates.js";
import { bareName, columnsOf, descend } from "../../sql/atoms/term.js";
import { isSqlText } from "../../suites/sql-text.js";
import type { Desk, Parts } from "./desk.js";
import { linkOf } from "./kinds/join.js";
import { type Lead, type Refusal, UNWORDED, type Wording } from "./lead.js";
import { inSentence, isPlural, plural } from "./naming.js";
import { countedNamed, onlyDateOf, worded } from "./phrasing.js";

const UNCLEAR: Refusal = { reason: "unclear" };

/** The pieces of SQL in its definition. A bare name in backticks computes nothing. */
export function formulaOf({ definition }: Term): string[] {
  return sqlIn(definition).filter((sql) => /[\s(=<>*/+-]/.test(sql));
}

export function fromTerms(desk: Desk): Lead[] {
  const periods = [...desk.claims("calendar"), ...desk.claims("months"), ...desk.claims("weeks")].map(
    ({ term }) => term,
  );
  return desk.facts.own.terms.flatMap((term): Lead | [] => {
    const pieces = formulaOf(term);
    if (pieces.length === 0 || periods.includes(term.name)) return [];
    const tables = tablesOf(desk, term, pieces);
    return {
      key: `term ${term.name.toLowerCase()}`,
      source: "term",
      sort: "term",
      table: tables[0] ?? "",
      from: `the term "${term.name}"`,
      says: term.definition,
      word: () => word(desk, term, pieces, tables),
    };
  });
}

/** Those that its SQL names, or else the one that has its columns. A link or the prose tells several apart. */
function tablesOf(desk: Desk, { name, definition }: Term, pieces: readonly string[]): string[] {
  const [{ tables }, sql] = [desk.facts.own, pieces.join(" ").replace(/'[^']*'/g, "''")];
  const place = (table: string): number => sql.search(qualifier(table));
  const named = tables.map((table) => table.name).filter((table) => place(table) >= 0);
  if (named.length > 0) return named.toSorted((a, b) => place(a) - place(b));
  const share = (table: (typeof tables)[number]): number =>
    table.columns.filter((own) => hasName(sql, own.name)).length;
  const most = Math.max(1, ...tables.map(share));
  const fitting = tables.filter((table) => share(table) === most);
  const narrowed = [
    fitting.filter((table) => [table, ...table.columns].some(({ terms }) => terms.includes(name))),
    fitting.filter((table) => hasName(definition, bareName(table.name))),
    fitting,
  ];
  return narrowed.find(({ length }) => length === 1)?.map((table) => table.name) ?? [];
}

function qualifier(table: string): RegExp {
  return new RegExp(`(?<![\\w])${literally(bareName(table))}["\`]?\\.`, "i");
}

async function word(
  desk: Desk,
  term: Term,
  pieces: readonly string[],
  tables: readonly string[],
): Promise<Wording | Refusal> {
  const [name, [table, ...others]] = [inSentence(term.name), tables];
  const is = (past: boolean): string => (isPlural(name) ? (past ? "were" : "are") : past ? "was" : "is");
  const whole = pieces.find((sql) => /^\s*(?:select|with)\b/i.test(sql) && isSqlText(sql));
  if (whole) return { question: `What ${is(false)} the ${name}?`, sql: whole };
  const prose = pieces.reduce((text, sql) => text.replace(sql, ""), term.definition);
  if (!table || mayTurn(prose)) return UNCLEAR;

  const from = tables.map(desk.quote.table).join(", ");
  const read = pieces.map((sql) => ({ sql, term: desk.read(`SELECT ${sql} FROM ${from}`)?.outputs[0]?.term }));
  const [formula, second] = read.filter((piece) => !isPredicate(piece.term));
  if (second || read.some((piece) => !piece.term)) return UNCLEAR;
  const tests = read.filter((piece) => piece !== formula);
  const isJoin = (piece: (typeof read)[number]): boolean =>
    / = /.test(piece.sql) && unique(piece.term ? columnsOf(piece.term) : [], (own) => own.table).length > 1;
  const [stated, where] = [tests.filter(isJoin), tests.filter((piece) => !isJoin(piece))].map((all) =>
    all.map(({ sql }) => sql),
  );
  const joins = others.map((other, i) => ({
    table: other,
    // The stated joins may name every table, so they stand with the last.
    on: stated?.length
      ? i === others.length - 1
        ? stated.join(" AND ")
        : "1 = 1"
      : (linkOf(desk, table, other) ?? ""),
  }));
  if (joins.some(({ on }) => on === "")) return UNCLEAR;
  const both = (what: string, more: readonly string[] = []): [string, ...string[]] => {
    const sql = (own: Parts["where"] = []): string => desk.select(what, table, { joins, where: [...own, ...more] });
    return where?.length ? [sql(where), sql()] : [sql()];
  };

  if (!formula?.term) {
    // A test on several tables does not say whose rows are counted.
    if (others.length > 0) return UNCLEAR;
    // "Active users" are users, though each has many rows here.
    const head = stems(name).at(-1);
    const key = desk.table(table)?.columns.find((own) => identifies({ table, column: own.name }) === head)?.name;
    const isOwn = key === undefined || desk.table(table)?.primaryKey.join() === key;
    if (isOwn) return worded(countedNamed(desk, table, name), ...both("COUNT(*)"));
    const date = onlyDateOf(desk, table);
    const month = date && (await desk.lastMonth(date));
    const counted = both(
      `COUNT(DISTINCT ${desk.name({ table, column: key })})`,
      month ? [desk.during(date, month)] : [],
    );
    return worded(`How many ${plural(name)} ${month ? `were there in ${month.name}` : "are there"}?`, ...counted);
  }
  if (!descend(formula.term).some(isAggregate)) {
    const things = desk.things(table);
    return things
      ? worded(`What is the average ${name} across all ${things}?`, ...both(`AVG(${formula.sql})`))
      : UNWORDED;
  }
  const date = onlyDateOf(desk, table);
  const month = date && (await desk.lastMonth(date));
  return month
    ? worded(`What ${is(true)} the ${name} in ${month.name}?`, ...both(formula.sql, [desk.during(date, month)]))
    : worded(
        `What ${is(false)} the ${/^(?:total|overall) /.test(name) ? "" : "overall "}${name}?`,
        ...both(formula.sql),
      );
}
