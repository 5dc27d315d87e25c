import type { Catalog } from "../catalog/contents.js";
import { metricNameIn, metricSentence, namesOfTerm } from "../catalog/context/term-names.js";
import type { DbtMetric } from "../catalog/dbt/semantic/metrics.js";
import { appendSentence, list } from "../core/prose.js";
import { indexOfRun, stems } from "../core/words.js";
import { bareName } from "../sql/atoms/term.js";
import type { Quoting } from "../sql/quoting.js";
import type { Claim } from "./claim.js";
import { term } from "./kinds/term.js";
import { codeIn, hasName } from "./text.js";

/** A term that a semantic layer defines. Its owners change it there, so nothing is drafted to rival it. */
export interface Metric {
  readonly name: string;
  readonly names: readonly string[];
  readonly definition: string;
  /** Undefined, like the rest, for one that is only told in words. */
  readonly formula: string | undefined;
  readonly filter: string | undefined;
  /** Whose rows it aggregates, as SQL names it. */
  readonly table: string | undefined;
  /** Gives it over all time. */
  readonly query: string | undefined;
}

const CODE = "(?:``.+?``|`[^`]*`)";
const TABLE = '(?:"[^"]*"|`[^`]*`|[\\w$])(?:"[^"]*"|`[^`]*`|[\\w$]|\\.(?=\\S))*';
const SAID = new RegExp(
  `Calculated as (${CODE})(?:, over the rows where (${CODE}))?\\.(?: The tables join on (${CODE})\\.)?` +
    ` (?:It reads (${TABLE}(?:, left joined to ${TABLE})*)|Each subquery)`,
);
const LEFT_JOINED = ", left joined to ";

export function sayMetric({ name, label, description, sql, inWords, timeSql }: DbtMetric, quote: Quoting): string {
  const dated = timeSql.length > 0 ? `, by the date in ${list(timeSql)}` : "";
  const calculated =
    sql &&
    term.say(
      {
        ...{ kind: "term", table: sql.table ?? "", column: null, term: label, joins: sql.joins.map(({ on }) => on) },
        formula: { sql: sql.formula, columns: [] },
        filters: sql.filter ? [{ sql: sql.filter, key: sql.filter, columns: [], values: [] }] : [],
      },
      "",
    );
  const tables = sql?.table && [sql.table, ...sql.joins.map(({ table }) => table)].map(quote.table).join(LEFT_JOINED);
  const how = calculated
    ? `${calculated} ${tables ? `It reads ${tables}` : "Each subquery takes the same period and groups"}${dated}.`
    : inWords && `It is ${inWords}${dated}.`;
  // The description comes last, so that approved words which an export adds to it are read back in their place.
  return [how, metricSentence(name), description].reduce(appendSentence, "");
}

export function metricsIn({ terms }: Catalog): Metric[] {
  return terms.flatMap((own) => {
    const { name, definition } = own;
    if (metricNameIn(definition) === undefined) return [];
    const said = SAID.exec(definition);
    const [formula, filter, on] = (said?.slice(1, 4) ?? []).map((part) => codeIn(part ?? "")[0]);
    const [table, ...others] = said?.[4]?.split(LEFT_JOINED) ?? [];
    // An entity's own AND stands in brackets.
    const conditions = on?.split(/ AND (?![^(]*\))/) ?? [];
    const joins = others.map((other, i) => `LEFT JOIN ${other} ON ${conditions[i]}`);
    const clauses = [`SELECT ${formula}`, table && `FROM ${table}`, ...joins, filter && `WHERE ${filter}`];
    const query = formula && conditions.length === others.length ? clauses.filter(Boolean).join(" ") : undefined;
    return { name, names: namesOfTerm(own), definition, formula, filter, table, query };
  });
}

/** Those that a question names. "Takings per ride" does not name "takings" too. */
export function metricsNamed(catalog: Catalog, question: string): Metric[] {
  const left = stems(question);
  const names = metricsIn(catalog).flatMap((metric) => metric.names.map((name) => ({ metric, run: stems(name) })));
  const named = new Set<Metric>();
  for (const { metric, run } of names.sort((a, b) => b.run.length - a.run.length)) {
    for (let at = indexOfRun(left, run); at >= 0; at = indexOfRun(left, run)) {
      left.fill("", at, at + run.length);
      named.add(metric);
    }
  }
  return [...named];
}

/** Whether the claim would make a rule for a whole table about the columns that a metric's own filter tests. */
export function rivalsMetric(claim: Claim, metrics: readonly Metric[]): boolean {
  if (claim.kind !== "default-filter" && claim.kind !== "open-filter") return false;
  const { columns } = claim.filter;
  return metrics.some(
    ({ formula = "", filter = formula.match(/(?<=\bWHEN ).*?(?= THEN )/g)?.join(" ") ?? "" }) =>
      hasName(filter, bareName(claim.table)) && columns.every((column) => hasName(filter, column)),
  );
}
