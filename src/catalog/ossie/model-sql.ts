import { groupBy } from "../../core/collections.js";
import { findNamed, sameName, tableName, tablePath } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { readNames } from "../../sql/atoms/names.js";
import { DEFAULT_DIALECT } from "../../sql/dialects/default.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { asOperand } from "../../sql/expression.js";
import { pathOf, requoted, withNames } from "../../sql/formula.js";
import { is, tokenize } from "../../sql/tokens.js";
import { lastOf } from "../import/match-tables.js";
import { type Dataset, type Expression, type Field, type Model, SQL_DIALECTS } from "./model.js";

/** The dialect that reads standard SQL, and most of what the others add. */
export const STANDARD = DEFAULT_DIALECT;

/** An expression in the warehouse's own names. */
export interface Formula {
  readonly text: string;
  /** Whose language it is in, where the warehouse may not read it so. */
  readonly foreign: string | undefined;
  readonly isSql: boolean;
  /** The datasets that it reads. */
  readonly datasets: readonly Dataset[];
}

/** Undefined for a dataset whose source is a query. */
export function tableOf({ source }: Dataset): string | undefined {
  const [first, second] = tokenize(source.slice(0, 2000), STANDARD);
  if (is(first, "(") || (is(first, "select", "with", "values", "from") && second && !is(second, "."))) return undefined;
  return tableName(
    tablePath(
      source
        .trim()
        .replaceAll("`", "")
        .replace(/\[([^\]]*)\]/g, '"$1"'),
    ),
  );
}

export function tablesReadBy({ source }: Dataset): string[] {
  return readNames(source, { dialect: STANDARD, tables: [] })?.tables.map(({ table }) => table) ?? [];
}

function chosen({ dialects }: Expression): { dialect: string; expression: string; isSql: boolean } {
  const [sql] = SQL_DIALECTS.flatMap((wanted) => dialects.filter(({ dialect }) => dialect === wanted));
  const { dialect = "", expression = "" } = sql ?? dialects[0] ?? {};
  // These two quote names in backticks.
  const inBackticks = /^(BIGQUERY|DATABRICKS)$/.test(dialect);
  const standard = inBackticks ? requoted(expression, "mysql", STANDARD) : expression;
  return { dialect, expression: standard.trim(), isSql: sql !== undefined };
}

/** Turns a model's names, of datasets and fields, into those of tables and columns. */
export class ModelSql {
  readonly #datasets: readonly Dataset[];
  readonly #dialect: Dialect;
  readonly #columns = new Map<Field, string | undefined>();
  readonly #qualifiers = new Map<Dataset, string | undefined>();

  constructor({ datasets }: Pick<Model, "datasets">, dialect: Dialect) {
    this.#datasets = datasets;
    this.#dialect = dialect;
    for (const field of datasets.flatMap(({ fields = [] }) => fields)) {
      const { expression, isSql } = chosen(field.expression);
      this.#columns.set(field, isSql ? pathOf(expression, STANDARD)?.at(-1) : undefined);
    }
    const sources = datasets.flatMap((dataset) => [tableOf(dataset) ?? []].flat().map((table) => ({ dataset, table })));
    for (const namesakes of groupBy(sources, ({ table }) => lastOf(table)).values())
      for (const { dataset, table } of namesakes) {
        const isShared = namesakes.some((other) => other.dataset !== dataset && sameName(other.table, table));
        const path = tablePath(table).slice(namesakes.length > 1 ? -2 : -1);
        const own = sameName(dataset.name, path.join(".")) ? [dataset.name] : path;
        this.#qualifiers.set(dataset, isShared ? undefined : tableName(own));
      }
  }

  /** Undefined for a field that is computed. */
  column(field: Field): string | undefined {
    return this.#columns.get(field);
  }

  /** The columns that a key names, by their fields or as they are. Undefined if one is computed. */
  keyColumns({ fields = [] }: Dataset, names: readonly string[]): string[] | undefined {
    const found = names.flatMap((name) => {
      const field = findNamed(fields, name);
      return field ? (this.column(field) ?? []) : name;
    });
    return found.length === names.length ? found : undefined;
  }

  /** A query has no name but its dataset's. Nor has a table that plays several parts, as a calendar may. */
  keepsName(dataset: Dataset): boolean {
    return this.#qualifiers.get(dataset) === undefined;
  }

  /** For a field of `home`, or else for a metric. */
  formula(expression: Expression, home?: Dataset): Formula {
    const { dialect, expression: given, isSql } = chosen(expression);
    const datasets = new Set<Dataset>();
    const text = isSql ? requoted(this.#rewrite(given, home, datasets), STANDARD, this.#dialect) : given;
    const signs = Object.keys(DIALECTS[this.#dialect].grammar.synonyms ?? {});
    const isMisread = signs.some((sign) => text.includes(sign));
    const foreign = dialect === "ANSI_SQL" ? (isMisread ? "standard SQL" : undefined) : `the dialect ${dialect}`;
    return { text, foreign, isSql, datasets: [...datasets] };
  }

  /** One of a dataset's fields or columns. */
  value(dataset: Dataset, name: string): string {
    return requoted(this.#value(dataset, name), STANDARD, this.#dialect);
  }

  #rewrite(sql: string, home: Dataset | undefined, read = new Set<Dataset>()): string {
    const rename = (path: readonly string[]): string | undefined => {
      const [name = "", qualifier] = path.toReversed();
      const has = ({ fields = [] }: Dataset): boolean =>
        fields.some((field) => sameName((home ? this.column(field) : field.name) ?? "", name));
      const [only, another] = qualifier === undefined ? (home ? [home] : this.#datasets).filter(has) : [];
      const dataset = qualifier === undefined ? (another ? undefined : only) : findNamed(this.#datasets, qualifier);
      if (!dataset) return undefined;
      read.add(dataset);
      // A field's own expression is over its source's columns.
      return dataset === home ? this.#qualified(dataset, name) : home ? undefined : this.#value(dataset, name);
    };
    return withNames(sql, STANDARD, rename) ?? sql;
  }

  #value(dataset: Dataset, name: string): string {
    const field = findNamed(dataset.fields ?? [], name);
    const column = field ? this.column(field) : name;
    const { expression, isSql } = field ? chosen(field.expression) : { expression: "", isSql: false };
    return column === undefined && isSql
      ? asOperand(this.#rewrite(expression, dataset), STANDARD)
      : this.#qualified(dataset, column ?? name);
  }

  #qualified(dataset: Dataset, column: string): string {
    return DIALECTS[STANDARD].quote.column(this.#qualifiers.get(dataset) ?? tableName([dataset.name]), column);
  }
}
