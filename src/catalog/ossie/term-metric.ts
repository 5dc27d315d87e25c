import { unique } from "../../core/collections.js";
import { findNamed, findTable, tableName } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { measure, pathOf, requoted, withNames } from "../../sql/formula.js";
import type { Table, Term } from "../catalog.js";
import { codeIn, withoutCode } from "../code-spans.js";
import { STANDARD } from "./model-sql.js";

/**
 * A term's formula as a metric's expression. Undefined unless its SQL says all of it: a figure, perhaps over some rows,
 * whose every name is a column. `fieldFor` gives a column's name in the model, if the model has it.
 */
export function metricExpression(
  { name, definition }: Term,
  tables: readonly Table[],
  dialect: Dialect,
  fieldFor: (table: Table, column: string) => string | undefined,
): string | undefined {
  const pieces = codeIn(definition).map((sql) => requoted(sql, dialect, STANDARD));
  const [formula, condition, more] = pieces.filter((sql) => !pathOf(sql, STANDARD));
  const form = condition ? /\bCalculated as +, over the rows where +\./ : /\bCalculated as +\.|^\W*$/;
  const sql = formula && !more && form.test(withoutCode(definition)) && measure(formula, condition, STANDARD);
  if (!sql) return undefined;

  const paths: (readonly string[])[] = [];
  withNames(sql, STANDARD, (path) => void paths.push(path));
  const qualifierOf = (path: readonly string[]): Table | undefined => findTable(tables, tableName(path.slice(0, -1)));
  const named = paths.flatMap((path) => (path.length > 1 && qualifierOf(path)) || []);
  const linked = tables.filter((table) => [table, ...table.columns].some(({ terms }) => terms.includes(name)));
  const resolve = (path: readonly string[]): string | undefined => {
    const columnIn = (table: Table | undefined) => findNamed(table?.columns ?? [], path.at(-1) ?? "");
    const circles = path.length > 1 ? [[qualifierOf(path)]] : [unique(named), linked, tables];
    const [table, another] = circles.map((circle) => circle.filter(columnIn)).find(({ length }) => length > 0) ?? [];
    const column = columnIn(table);
    return table && column && !another ? fieldFor(table, column.name) : undefined;
  };
  return paths.length > 0 && paths.every(resolve) ? withNames(sql, STANDARD, resolve) : undefined;
}
