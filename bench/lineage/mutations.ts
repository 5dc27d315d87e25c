import { quote } from "./copy.js";

/** An expression for other values of the column's own type. */
export function shifted({ name, type }) {
  const column = quote(name);
  if (/^(DATE|TIMESTAMP[\w ]*|TIME)$/.test(type)) return `(${column} + INTERVAL '40 days 5 hours')::${type}`;
  if (/^(\w*INT\w*|DECIMAL\([\d,]+\)|DOUBLE|FLOAT)$/.test(type)) return `TRY_CAST(${column}::DOUBLE + 1 AS ${type})`;
  return { BOOLEAN: `NOT ${column}`, VARCHAR: `'x' || ${column}` }[type] ?? `lag(${column}) OVER ()`;
}

/** By name, queries for the table with other values in one column. Its rows keep their order. */
export function mutations(table, column, seed) {
  const [from, own] = [`original.${table.sql}`, quote(column.name)];
  const having = (value, more = "") => `SELECT t.* REPLACE (${value} AS ${own}) FROM ${from} t ${more}`;
  const mixed = `SELECT ${own} AS mixed_value FROM ${from} ORDER BY hash(rowid, ${seed})`;
  return {
    shuffle: having("mixed_value", `POSITIONAL JOIN (${mixed})`),
    shift: having(shifted(column)),
    "some nulls": having(`CASE WHEN hash(t.rowid, ${seed}) % 3 > 0 THEN ${own} END`),
    "all nulls": having(`CASE WHEN t.rowid < 0 THEN ${own} END`),
    // A constant key on many rows would join each to all, so it is given to 200 of them at most.
    constant: having(
      `CASE WHEN t.rowid < 200 THEN mixed_value ELSE ${own} END`,
      `CROSS JOIN (${mixed} LIMIT 1) ORDER BY t.rowid`,
    ),
  };
}
