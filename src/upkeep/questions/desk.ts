import type { Table } from "../../catalog/catalog.js";
import type { Claim } from "../../claims/claim.js";
import { allOf } from "../../claims/rows.js";
import { findNamed, findTable } from "../../core/names.js";
import { capitalise } from "../../core/prose.js";
import { isKey, type TypeFamily, typeFamily } from "../../core/schema.js";
import { showValue } from "../../core/values.js";
import { MONTHS } from "../../core/words.js";
import { identifies } from "../../referee/language/names.js";
import { addToDay } from "../../sql/atoms/periods.js";
import { type Reading, readQuery } from "../../sql/atoms/reading.js";
import { bareName, type ColumnRef } from "../../sql/atoms/term.js";
import type { Quoting } from "../../sql/quoting.js";
import type { Survey } from "../survey.js";
import type { Fact, Facts } from "./facts.js";
import type { Lead } from "./lead.js";
import { labelOf, thingsOf } from "./naming.js";

/** A test that every query of a table has, unless it tests one of `columns` itself or reads the table `via`. */
export interface RowRule {
  /** Undefined where the catalog does not say enough to write it. */
  readonly sql: string | undefined;
  readonly columns: readonly string[];
  readonly via?: string;
}

/** What one kind of claim asks, and what it demands of every other question's query. */
export interface Asker<C extends Claim> {
  /** `about` tells one question of a claim from the next. The best comes first. */
  ask?(claim: C, desk: Desk): readonly { readonly about?: string; readonly word: Lead["word"] }[];
  keeps?(claim: C, table: string, desk: Desk): RowRule | undefined;
  /** A column's value as people report it, given `sql` for it so far. */
  reads?(claim: C, column: ColumnRef, sql: string, desk: Desk): string | undefined;
  /** Whether a query that was not written from it goes against it. */
  isBroken?(claim: C, query: Reading, question: string): boolean;
}

export type Askers = { readonly [Kind in Claim["kind"]]?: Asker<Extract<Claim, { kind: Kind }>> };

export interface Parts {
  readonly joins?: readonly { readonly table: string; readonly on: string }[];
  readonly where?: readonly string[];
}

export interface Span {
  readonly name: string;
  readonly start: string;
  readonly end: string;
}

/** Words and SQL for questions. Whatever it writes follows the catalog's standing facts. */
export class Desk {
  readonly quote: Quoting;

  constructor(
    readonly survey: Survey,
    readonly facts: Facts,
    /** In the order in which they change a column's value. */
    readonly askers: Askers,
  ) {
    this.quote = survey.quote;
  }

  /** What an agent that lacked this one claim would have. */
  without(claim: Claim): Desk {
    const stated = this.facts.stated.filter((fact) => fact.claim !== claim);
    return new Desk(this.survey, { ...this.facts, stated }, this.askers);
  }

  askerOf(claim: Claim): Asker<Claim> {
    return (this.askers[claim.kind] ?? {}) as Asker<Claim>;
  }

  claims<Kind extends Claim["kind"]>(kind: Kind): Extract<Claim, { kind: Kind }>[] {
    return this.facts.stated.flatMap(({ claim }) =>
      claim.kind === kind ? (claim as Extract<Claim, { kind: Kind }>) : [],
    );
  }

  table(name: string): Table | undefined {
    return findTable(this.facts.own.tables, name);
  }

  read(sql: string): Reading | undefined {
    const { dialect, schema } = this.survey;
    return readQuery(sql, { dialect, tables: schema.tables, views: schema.views });
  }

  things(table: string): string | undefined {
    const found = this.table(table);
    const things = found && thingsOf(found, this.facts.own.tables);
    const isHistory = this.claims("current-row").some(
      ({ pick, ...claim }) => claim.table === table && "filter" in pick && pick.inTime,
    );
    return things && isHistory ? `current ${things}` : things;
  }

  label({ table, column }: ColumnRef): string | undefined {
    const found = findNamed(this.table(table)?.columns ?? [], column);
    return found && labelOf(found);
  }

  family({ table, column }: ColumnRef): TypeFamily | undefined {
    const found = findNamed(this.survey.table(table)?.columns ?? [], column);
    return found && typeFamily(found.type);
  }

  /** Those that may be shown, that are no key, and of which the catalog says nothing that was not understood. */
  columns(table: string, family: TypeFamily): ColumnRef[] {
    const schema = this.survey.table(table);
    return (schema?.columns ?? []).flatMap(({ name: column, type }) => {
      const isFit =
        typeFamily(type) === family &&
        (family === "time" || (schema && !isKey(schema, column) && !identifies({ table, column }))) &&
        !this.survey.privacy.withholds(table, column) &&
        !this.facts.unread.some((own) => own.table === table && own.column === column);
      return isFit ? { table, column } : [];
    });
  }

  /** As it is stored. */
  name({ table, column }: ColumnRef): string {
    return `${this.quote.name(bareName(table))}.${this.quote.name(column)}`;
  }

  /** As it is reported. */
  value(column: ColumnRef): string {
    const claims = (Object.keys(this.askers) as Claim["kind"][]).flatMap((kind) => this.claims(kind));
    return claims.reduce(
      (sql, claim) => this.askerOf(claim).reads?.(claim, column, sql, this) ?? sql,
      this.name(column),
    );
  }

  /** The rules on one of a query's tables that the query does not have yet. */
  lacked(query: Reading, table: string): (RowRule & { readonly fact: Fact })[] {
    const tested = [
      ...query.conditions.flatMap(({ columns }) => columns),
      ...query.joins.flatMap(({ during }) => during.flatMap(({ columns }) => columns)),
      ...query.picks.map(({ by }) => by),
    ];
    return this.facts.stated.flatMap((fact) => {
      const rule = this.askerOf(fact.claim).keeps?.(fact.claim, table, this);
      const isMet =
        query.tables.some((own) => own.table === rule?.via) ||
        tested.some((own) => own.table === table && rule?.columns.includes(own.column));
      return rule && !isMet ? { ...rule, fact } : [];
    });
  }

  select(what: string, table: string, { joins = [], where = [] }: Parts = {}): string {
    const from = [
      this.quote.table(table),
      ...joins.map((join) => `JOIN ${this.quote.table(join.table)} ON ${join.on}`),
    ];
    const write = (tests: readonly string[]): string =>
      `SELECT ${what} FROM ${from.join(" ")}${tests.length > 0 ? ` WHERE ${allOf(tests.map((sql) => ({ sql })))}` : ""}`;
    const query = this.read(write(where));
    const tables = [table, ...joins.map((join) => join.table)];
    return write([
      ...where,
      ...(query ? tables.flatMap((own) => this.lacked(query, own).flatMap(({ sql }) => sql ?? [])) : []),
    ]);
  }

  count(table: string, ...where: readonly string[]): string {
    return this.select("COUNT(*)", table, { where });
  }

  /** The month before the one of a column's latest day, which is whole, and so keeps its answer. */
  async lastMonth(column: ColumnRef): Promise<Span | undefined> {
    const time = this.value(column);
    // Days at the end of the calendar stand for "not yet".
    const sql = this.select(`MAX(${time})`, column.table, { where: [`${time} < '2100-01-01'`] });
    const rows = await this.survey.values([column], sql);
    const [, month] = ("problem" in rows ? null : /^(\d{4}-\d\d)-\d\d/.exec(showValue(rows[0]?.[0] ?? null))) ?? [];
    if (!month) return undefined;
    const start = addToDay(`${month}-01`, -1);
    const name = `${capitalise(MONTHS[Number(start.slice(5, 7)) - 1] ?? "")} ${start.slice(0, 4)}`;
    return { name, start, end: `${month}-01` };
  }

  during(column: ColumnRef, { start, end }: Omit<Span, "name">): string {
    return `${this.value(column)} >= '${start}' AND ${this.value(column)} < '${end}'`;
  }
}
