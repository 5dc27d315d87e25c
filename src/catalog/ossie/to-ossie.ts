import { groupBy } from "../../core/collections.js";
import { findNamed, sameName, tableName, tablePath } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { type Dialect, typeFamily } from "../../core/schema.js";
import { words } from "../../core/words.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { requoted } from "../../sql/formula.js";
import type { Catalog, Column, Table } from "../catalog.js";
import { lastOf } from "../import/match-tables.js";
import { withoutRecords } from "../records.js";
import {
  contextOf,
  type Dataset,
  type Expression,
  type Field,
  type Item,
  type Model,
  type OssieFile,
  ossieFile,
  proseOf,
  withLabels,
} from "./model.js";
import { ModelSql, STANDARD, tableOf } from "./model-sql.js";
import { hashOf, passagesOf } from "./passages.js";
import { type Revised, revise } from "./revise.js";
import { metricExpression } from "./term-metric.js";

export interface OssieOptions {
  /** For the model, where none was imported. */
  readonly name: string;
  readonly dialect: Dialect;
  readonly defaultSchema?: string | undefined;
}

/** The imported models as the catalog has them now. The first also takes all that none of them speaks of. */
export function toOssie(
  whole: Catalog,
  kept: readonly Model[],
  options: OssieOptions,
): { file: OssieFile; notes: string[] } {
  const catalog = withoutRecords(whole);
  const revised = revise(kept, catalog, options.dialect, options.defaultSchema);
  const [first = { name: options.name, datasets: [] }, ...others] = revised.models;
  const writer = new Writer(catalog, revised, options.dialect);
  const models = [writer.withTheRest(first), ...others.map((model) => writer.withTables(model, []))];
  const empty = models.filter(({ datasets }) => datasets.length === 0).map(({ name }) => name);
  const { missing } = revised;
  const notes = [
    missing.length > 0 &&
      `Left out ${count(missing.length, "imported name")} that the catalog lacks, such as ${missing[0]}.`,
    empty.length > 0 && `Left out the model ${list(empty)} with its terms and documents, since a model needs a table.`,
  ].filter((note) => note !== false);
  return { file: ossieFile(models.filter(({ datasets }) => datasets.length > 0)), notes };
}

class Writer {
  constructor(
    readonly catalog: Catalog,
    readonly revised: Revised,
    readonly dialect: Dialect,
  ) {}

  withTheRest(given: Model): Model {
    const { tables, terms, documents } = this.catalog;
    const isNew = (part: object): boolean => !this.revised.covered.has(part);
    const named = (name: string): Table[] => tables.filter((table) => table.name === name);
    // A relationship needs both its ends in one model.
    const ends = tables.flatMap((table) =>
      table.foreignKeys.filter(isNew).flatMap((key) => [table, ...named(key.table)]),
    );
    const model = this.withTables(given, [...tables.filter(isNew), ...ends]);
    const sql = new ModelSql(model, this.dialect);
    const datasets = new Map(model.datasets.toReversed().map((own) => [this.#tableOf(own)?.name, own]));
    const fieldOf = (table: string, column: string): string | undefined =>
      datasets.get(table)?.fields?.find((field) => sameName(sql.column(field) ?? "", column))?.name;

    const relationships = [...(model.relationships ?? [])];
    for (const table of tables)
      for (const key of table.foreignKeys.filter(isNew)) {
        const [from, to] = [datasets.get(table.name)?.name, datasets.get(key.table)?.name];
        if (!from || !to || key.columns.length === 0 || key.columns.length !== key.references.length) continue;
        relationships.push({
          name: unused(identifier(`${from} to ${to}`), relationships),
          from,
          to,
          from_columns: key.columns.map((column) => fieldOf(table.name, column) ?? column),
          to_columns: key.references.map((column) => fieldOf(key.table, column) ?? column),
        });
      }

    const metrics = [...(model.metrics ?? [])];
    const glossary = terms.filter(isNew).filter((term) => {
      const expression = metricExpression(term, tables, this.dialect, ({ name: table }, column) => {
        const [dataset, field] = [datasets.get(table), fieldOf(table, column)];
        return dataset && field && DIALECTS[STANDARD].quote.column(tableName([dataset.name]), field);
      });
      if (expression === undefined) return true;
      const metric = {
        name: unused(identifier(term.name), metrics),
        expression: standard(expression),
        description: term.definition,
      };
      metrics.push(withLabels(metric, { term: term.name, hash: hashOf(expression) }));
      return false;
    });
    const prose = documents.filter(isNew).map(({ title, text, tables: linked }) => ({
      title,
      text,
      datasets: some(linked.flatMap((table) => datasets.get(table)?.name ?? [])),
    }));
    return withProse({ ...model, relationships: some(relationships), metrics: some(metrics) }, glossary, prose);
  }

  /** With a dataset for each of these that has none, and with each dataset's columns, key and labels. */
  withTables(model: Model, tables: readonly Table[]): Model {
    const all = [...model.datasets];
    const namesakes = groupBy(this.catalog.tables, ({ name }) => lastOf(name));
    const present = new Set(all.map((own) => this.#tableOf(own)));
    for (const table of new Set(tables)) {
      if (present.has(table)) continue;
      const hasNamesake = (namesakes.get(lastOf(table.name))?.length ?? 0) > 1;
      const name = unused(
        tablePath(table.name)
          .slice(hasNamesake ? 0 : -1)
          .join("_"),
        all,
      );
      const source = this.#standard(DIALECTS[this.dialect].quote.table(table.name));
      all.push({ name, source, description: table.description || undefined });
    }
    const sql = new ModelSql({ datasets: all }, this.dialect);
    const implied = new Set(
      passagesOf(model, sql).flatMap(({ home, tables: linked }) =>
        home.kind === "term" && linked.length > 0 ? home.name : [],
      ),
    );
    const datasets = all.map((dataset) => {
      const table = this.#tableOf(dataset);
      if (!table) return dataset;
      const { kind, owners, tags, terms, declared } = table;
      const labels = {
        kind: kind === "view" ? kind : undefined,
        owners,
        tags,
        terms: terms.filter((term) => !implied.has(term)),
        declared,
      };
      return withLabels(this.#withColumns(dataset, table, sql), labels);
    });
    return withProse({ ...model, datasets }, [], []);
  }

  #withColumns(dataset: Dataset, table: Table, sql: ModelSql): Dataset {
    const given = (dataset.fields ?? []).map((field) => ({
      field,
      column: findNamed(table.columns, sql.column(field) ?? ""),
    }));
    const isInKey = (name: string): boolean =>
      table.primaryKey.includes(name) || this.catalog.tables.some((own) => keyColumnsIn(table, own).includes(name));
    const fields = new Map<Field, Column | undefined>(given.map(({ field, column }) => [field, column]));
    const present = new Set(fields.values());
    for (const column of table.columns) {
      const { name, type, description, tags, terms } = column;
      // An imported key may name a column that is no field.
      const isBlank = [type, description, ...tags, ...terms].join("") === "";
      if (present.has(column) || (isBlank && this.revised.covered.has(table) && isInKey(name))) continue;
      const expression = standard(this.#standard(DIALECTS[this.dialect].quote.name(name)));
      fields.set(
        {
          name: unused(name, [...fields.keys()]),
          expression,
          description: description || undefined,
          datatype: datatypeOf(type),
        },
        column,
      );
    }
    const nameOf = (column: string): string => [...fields].find(([, own]) => own?.name === column)?.[0].name ?? column;
    const was = sql.keyColumns(dataset, dataset.primary_key ?? []);
    const isSame = !was || sameName(was.join(), table.primaryKey.join());
    return {
      ...dataset,
      primary_key: isSame ? dataset.primary_key : some(table.primaryKey.map(nameOf)),
      fields: some(
        [...fields].map(([field, own]) =>
          own ? withLabels(field, { tags: own.tags, terms: own.terms, declared: own.declared }) : field,
        ),
      ),
    };
  }

  #tableOf(dataset: Dataset): Table | undefined {
    const name = tableOf(dataset) ?? "";
    return this.revised.tables.get(name) ?? findNamed(this.catalog.tables, name);
  }

  #standard(sql: string): string {
    return requoted(sql, this.dialect, STANDARD);
  }
}

function keyColumnsIn({ name }: Table, other: Table): string[] {
  return other.foreignKeys.flatMap((key) => [
    ...(other.name === name ? key.columns : []),
    ...(key.table === name ? key.references : []),
  ]);
}

/** In place of those that the model had. */
function withProse(model: Model, glossary: readonly object[], documents: readonly object[]): Model {
  const had = proseOf(model);
  const changes = Object.entries({ glossary, documents }).filter(
    ([key, items]) => items.length > 0 || had[key as keyof typeof had],
  );
  const ai_context = { ...contextOf(model), ...Object.fromEntries(changes.map(([key, items]) => [key, some(items)])) };
  return changes.length > 0 ? { ...model, ai_context } : model;
}

const DATATYPES: readonly (readonly [RegExp, Field["datatype"]])[] = [
  [/^(timestamptz|datetimetz|timestamp.* with time zone)/, "DateTimeTz"],
  [/^(timestamp|datetime)/, "DateTime"],
  [/^date$/, "Date"],
  [/^time\b/, "Time"],
  [/^bool/, "Boolean"],
  [/^u?(tiny|small|medium|big|huge)?int(eger|\d+)?\b/, "Integer"],
  [/^(dec|num)/, "Decimal"],
  [/^(float|double|real)/, "Float"],
  [/^enum|char|text|string|clob/, "String"],
];

function datatypeOf(type: string): Field["datatype"] {
  return typeFamily(type) === "other"
    ? undefined
    : DATATYPES.find(([pattern]) => pattern.test(type.toLowerCase()))?.[1];
}

function standard(expression: string): Expression {
  return { dialects: [{ dialect: "ANSI_SQL", expression }] };
}

function identifier(name: string): string {
  return words(name).join("_") || name;
}

function unused(name: string, taken: readonly Item[]): string {
  let free = name;
  for (let n = 2; findNamed(taken, free); n++) free = `${name}_${n}`;
  return free;
}

function some<T>(items: readonly T[]): T[] | undefined {
  return items.length > 0 ? [...items] : undefined;
}
