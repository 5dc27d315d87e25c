import { unique } from "../../core/collections.js";
import { findNamed, findTable, tableName } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { readNames } from "../../sql/atoms/names.js";
import { DIALECTS } from "../../sql/dialects/index.js";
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
  const from = pieces.find((sql) => /^FROM\b/.test(sql));
  const read = from === undefined ? [] : tablesJoinedByKeys(from, tables);
  if (!read) return undefined;
  const [given, condition, more] = pieces.filter((sql) => sql !== from && !pathOf(sql, STANDARD));
  // A metric says whose rows it counts only by naming a field.
  const [key, second] = read[0]?.primaryKey ?? [];
  const formula =
    read[0] && key && !second && /^COUNT\(\*\)$/i.test(given ?? "")
      ? `COUNT(${DIALECTS[STANDARD].quote.column(read[0].name, key)})`
      : given;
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
    const circles = path.length > 1 ? [[qualifierOf(path)]] : [read, unique(named), linked, tables];
    const [table, another] = circles.map((circle) => circle.filter(columnIn)).find(({ length }) => length > 0) ?? [];
    const column = columnIn(table);
    return table && column && !another ? fieldFor(table, column.name) : undefined;
  };
  const namesItsRows =
    read[0] === undefined || paths.some((path) => path.length === 1 || qualifierOf(path) === read[0]);
  return paths.length > 0 && namesItsRows && paths.every(resolve) ? withNames(sql, STANDARD, resolve) : undefined;
}

/** The tables of a FROM clause. Undefined unless just one key leads to each after the first, as a metric names no join. */
function tablesJoinedByKeys(from: string, tables: readonly Table[]): Table[] | undefined {
  const names = readNames(`SELECT 1 ${from}`, { dialect: STANDARD, tables })?.tables ?? [];
  const read = names.flatMap(({ table }) => findTable(tables, table) ?? []);
  const keysTo = ({ name }: Table, i: number): number =>
    read.slice(0, i).flatMap(({ foreignKeys }) => foreignKeys.filter(({ table }) => table === name)).length;
  const isPlain = read.length > 0 && read.length === names.length && !/\b(SELECT|WHERE)\b/i.test(from);
  return isPlain && read.every((table, i) => i === 0 || keysTo(table, i) === 1) ? read : undefined;
}
