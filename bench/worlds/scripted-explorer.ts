import { createServer } from "node:http";
import { text } from "node:stream/consumers";

// A SCRIPTED agent, and no model. It always ends on a right answer: a recorded one, or else the suite's. On its way it
// reports one query for each value, join and stored form of that answer which its context does not give. It reads SQL
// and context with patterns of its own, so that the product's atoms and claims do not mark their own work.

const LITERAL = String.raw`'[^']*'|-?\d+(?![\d.])`;
const TEST = new RegExp(
  String.raw`(?:(\w+)\.)?(\w+)\s*(?:=|<>|!=|IS DISTINCT FROM|(?:NOT )?IN\s*\()\s*((?:${LITERAL})(?:\s*,\s*(?:${LITERAL}))*)`,
  "gi",
);
const JOIN = /(\w+)\.(\w+)\s*=\s*(\w+)\.(\w+)/g;
const KEY = /(?:json_\w+\(\s*)?(?:(\w+)\.)?(\w+)\s*(?:->>?\s*'(?:\$\.)?|,\s*'\$\.)([\w.]+)'/gi;
const FORM =
  /(?:strptime|to_timestamp|to_seconds|to_days|epoch_ms|make_date)\((?:\d+\s*\+\s*)?(?:CAST\()?(?:(\w+)\.)?([a-z_]\w*)/gi;
const PERIOD = /(?:(\w+)\.)?(\w+)\s*(?:[<>]?=|[<>]|BETWEEN|IN\s*\()\s*'?20\d\d[01]\d(?:[0-3]\d)?\b/gi;

const hasWord = (line, word) =>
  new RegExp(`(?<![A-Za-z0-9_])${word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}(?![A-Za-z0-9_])`).test(line);

/** The tables that a query reads, and a way to tell whose a column is. */
function scopeOf(sql, tables) {
  const read = [...sql.matchAll(/\b(?:FROM|JOIN)\s+(\w+)(?=(?:\s+(?:AS\s+)?(\w+))?)/gi)].flatMap(([, name, alias]) => {
    const table = tables.find((own) => own.name === name);
    return table ? { table, names: [name, alias] } : [];
  });
  const find = (alias, column) => {
    const owners = read.filter(({ table }) => table.columns.some(({ name }) => name === column));
    const owner = owners.find(({ names }) => names.includes(alias)) ?? owners[0];
    return owner && { table: owner.table.name, column };
  };
  return { first: read[0]?.table.name, find };
}

function testsIn(sql, tables) {
  const { find } = scopeOf(sql, tables);
  return [...sql.matchAll(TEST)].flatMap(([, alias, column, list]) => {
    const ref = find(alias, column);
    return ref ? { ...ref, values: list.match(new RegExp(LITERAL, "g")) } : [];
  });
}

/** A column's own description, and the other lines of the context that name it. */
function linesOn(context, { table, column }) {
  let current;
  return context.split("\n").flatMap((line) => {
    current = /^(?:Table|View) "?(\w+)/.exec(line)?.[1] ?? (line.startsWith("- ") ? current : undefined);
    const isOwn = current === table && new RegExp(`^- "?${column}"?[ :]`).test(line);
    return isOwn || ((current === table || hasWord(line, table) || !current) && hasWord(line, column)) ? line : [];
  });
}

/** Each thing that the answer rests on: the queries that find it, and whether a line of the context gives it. */
function needsOf(question, sql, blind, tables) {
  const { find } = scopeOf(sql, tables);
  const guesses = testsIn(blind ?? "", tables);
  const values = testsIn(sql, tables).flatMap((test) => {
    const { table, column } = test;
    const bare = test.values.map((value) => value.replaceAll("'", ""));
    if (bare.every((value) => /^[\d\s:-]+$/.test(value) && (value.length > 3 || hasWord(question, value)))) return [];
    const guess = guesses
      .flatMap((own) => (own.table === table && own.column === column ? own.values : []))
      .find((value) => !test.values.includes(value));
    const tried = guess ? [`SELECT COUNT(*) FROM ${table} WHERE ${column} = ${guess}`] : [];
    const queries = [...tried, `SELECT DISTINCT ${column} FROM ${table} LIMIT 50`];
    return { on: [test], queries, gives: (line) => bare.every((value) => hasWord(line, value)) };
  });
  const joins = [...sql.matchAll(JOIN)].flatMap(([, left, x, right, y]) => {
    const [a, b] = [find(left, x), find(right, y)];
    if (!a || !b || a.table === b.table || x === y) return [];
    const queries = [`SELECT COUNT(*) FROM ${a.table} a JOIN ${b.table} b ON a.${x} = b.${y}`];
    return { on: [a, b], queries, gives: (line) => hasWord(line, x) && hasWord(line, y) };
  });
  const forms = [KEY, FORM, PERIOD].flatMap((pattern) =>
    [...sql.matchAll(pattern)].flatMap(([, alias, column, key]) => {
      const ref = find(alias, column);
      const gives = (line) =>
        key ? hasWord(line, key.split(".").at(-1)) : /\b(form|format|since|unix|epoch)\b|YY/i.test(line);
      return ref ? { on: [ref], queries: [`SELECT ${column} FROM ${ref.table} LIMIT 5`], gives } : [];
    }),
  );
  return [...values, ...joins, ...forms];
}

/**
 * Serves the agent over HTTP for as long as the work takes. Its first step is always a glance at whole rows, which no
 * catalog saves. While `heedless` is set on what the work is given, it looks everything up whatever its context says.
 */
export async function withScriptedExplorer(world, tables, work) {
  const [right, blind] = ["documented", "found"].map((kind) => world.lines(`answers-${kind}.jsonl`));
  const explorer = { heedless: false };
  const server = createServer(async (request, response) => {
    const { question, context } = JSON.parse(await text(request));
    const { id, sql: expected } = world.questions.find((own) => own.question.trim() === question.trim());
    const [sql = expected, guessed] = [right, blind].map((answers) => answers.find((own) => own.id === id)?.sql);
    const lookups = needsOf(question, sql, guessed, tables)
      .filter(({ on, gives }) => explorer.heedless || !on.flatMap((ref) => linesOn(context, ref)).some(gives))
      .flatMap(({ queries }) => queries);
    const glance = `SELECT * FROM ${scopeOf(sql, tables).first} LIMIT 3`;
    const steps = [...new Set([glance, ...lookups])].map((query) => ({ tool: "run_sql", sql: query }));
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ sql, steps }));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    return await work(Object.assign(explorer, { url: `http://127.0.0.1:${server.address().port}` }));
  } finally {
    server.close();
  }
}
