import { unique } from "../core/collections.js";
import type { Dialect } from "../core/schema.js";
import { RESERVED } from "./quoting.js";
import { parse } from "./syntax/parse.js";
import { everyNode, isCall, type Name, type Node, splice } from "./syntax/tree.js";
import { is, tokenize } from "./tokens.js";

// An expression that stands by itself, as in a semantic model, and becomes a part of another.

const NO_COLUMN = /^(current_(date|time|timestamp|user)|localtime(stamp)?|sysdate)$/i;
const TIME_UNIT = /^((micro|milli)?second|minute|hour|day|(iso)?week|month|quarter|year)s?$/i;
const TAKES_UNIT = /^(date|time|timestamp|datetime)_?(add|diff|trunc|part)$/;

export interface Expression {
  /** The columns that it names. Where it cannot be read, each word that may be one. */
  readonly names: readonly string[];
  /** On one line, with other SQL for each name. Undefined if it cannot be read, or `sqlOf` has none for a name. */
  rewrite(sqlOf: (name: string) => string | undefined): string | undefined;
}

export function readExpression(written: string, dialect: Dialect): Expression {
  const tokens = tokenize(written, dialect);
  const words = tokens.map(
    ({ start, end }, i) => (tokens[i - 1]?.end === start ? "" : " ") + written.slice(start, end),
  );
  const text = `SELECT (${words.join("").trim()})`;
  const query = parse(text, dialect);
  const [outer, ...nodes] = query ? everyNode(query).slice(2) : [];
  const isWhole = isCall(outer, "()") && outer.end === text.length;
  const hasScope = nodes.some(
    (node) => node.kind === "subquery" || isCall(node, "lambda", "parameter") || (node.kind === "call" && node.over),
  );
  if (!isWhole || hasScope) {
    const names = tokens.filter(
      ({ kind, value }, i) =>
        (kind === "quoted" || (kind === "word" && !RESERVED.has(value))) && !is(tokens[i + 1], "(", "."),
    );
    return { names: unique(names.map(({ value }) => value)), rewrite: () => undefined };
  }
  const names = columnsAmong(nodes);
  return {
    // A dotted name may be a field of a column, or a column of a table.
    names: unique(names.flatMap(({ path }) => path)),
    rewrite(sqlOf) {
      const edits = names.flatMap(({ path: [name = "", field], start, end }) => {
        const sql = field === undefined ? sqlOf(name) : undefined;
        const isAll = start === outer.start + 1 && end === outer.end - 1;
        return sql === undefined ? [] : { start, end, text: isAll ? sql : asOperand(sql, dialect) };
      });
      return edits.length === names.length ? splice(text, edits).slice(outer.start + 1, -1) : undefined;
    },
  };
}

/** The names that stand for columns, and not for a unit of time or the clock. */
export function columnsAmong(nodes: readonly Node[]): Name[] {
  const units = nodes.flatMap((node) =>
    node.kind === "call" && TAKES_UNIT.test(node.name)
      ? (node.args.find((arg) => arg.kind === "name" && !arg.quoted && TIME_UNIT.test(arg.path.join("."))) ?? [])
      : [],
  );
  return nodes.filter(
    (node): node is Name =>
      node.kind === "name" && !units.includes(node) && (node.quoted || !NO_COLUMN.test(node.path.join("."))),
  );
}

/** In brackets, unless it is a name, a constant or one call. */
export function asOperand(sql: string, dialect: Dialect): string {
  const outer = tokenize(sql, dialect).filter(({ depth }) => depth === 0);
  const shape = outer.map(({ kind, value }) => (kind === "symbol" ? value : "w")).join("");
  return /^(w(\.w)*|w?\(\))$/.test(shape) && !is(outer[0], "not") ? sql : `(${sql})`;
}

/** The test that all of these hold. */
export function conjunction(tests: readonly string[], dialect: Dialect): string {
  const isLoose = (sql: string): boolean =>
    tests.length > 1 && tokenize(sql, dialect).some((token) => token.depth === 0 && is(token, "or", "xor", "||"));
  return tests.map((sql) => (isLoose(sql) ? `(${sql})` : sql)).join(" AND ");
}
