import { is } from "../tokens.js";
import { type Cursor, UnreadableSql } from "./cursor.js";
import { readAlias, readOperand, readPrefix, readType } from "./operands.js";
import { readExpr } from "./operators.js";
import type { From } from "./tree.js";

const JOIN_WORDS = "natural inner left right full outer cross semi anti asof positional".split(" ");

/** Brackets around joins only change their order, so the list is flat. */
export function readFrom(cursor: Cursor): From[] {
  const all: From[] = [];
  for (let join: string[] | undefined = []; join; join = readJoin(cursor)) {
    cursor.take("lateral", ...(cursor.grammar.tablePrefixes ?? []));
    const inner = cursor.at("(") && !cursor.atQuery(1);
    const items = inner ? cursor.nested(() => cursor.inBrackets(() => readFrom(cursor))) : [readSource(cursor)];
    const last = items.pop();
    if (!last) throw new UnreadableSql();
    if (inner) readAlias(cursor);
    let { on } = last;
    while (cursor.take("on")) {
      const own = readExpr(cursor);
      on = on ? { kind: "call", name: "and", args: [on, own], start: own.start, end: own.end } : own;
    }
    const using = cursor.take("using") ? readColumns(cursor) : last.using;
    all.push(...items, { ...last, join: inner ? last.join : join, on, using });
  }
  return all;
}

function readJoin(cursor: Cursor): string[] | undefined {
  const words: string[] = [];
  while (cursor.at(...JOIN_WORDS)) words.push(cursor.next().value);
  if (cursor.take("join", "straight_join") || (words.length === 0 && cursor.take(","))) return words;
  if (words.length > 0) throw new UnreadableSql();
  return undefined;
}

export function readSource(cursor: Cursor): From {
  const prefix = readPrefix(cursor);
  const what = readOperand(cursor, (least) => readExpr(cursor, least));
  if (what.kind === "constant" || what.kind === "star") throw new UnreadableSql();
  skipModifiers(cursor);
  const alias = prefix ?? readAlias(cursor);
  const columns = alias === undefined ? [] : readColumns(cursor);
  skipModifiers(cursor);
  // A pivot has a name of its own.
  if (alias !== undefined && is(cursor.peek(-1), ")")) readAlias(cursor);
  return { what, alias, columns, join: [], on: undefined, using: [] };
}

/** Passes over index hints, samples, pivots and their like. */
function skipModifiers(cursor: Cursor): void {
  for (;;) {
    if (cursor.at("use", "force", "ignore") && is(cursor.peek(1), "index", "key")) {
      while (!cursor.at("(")) cursor.next();
      cursor.skipBrackets();
    } else if (cursor.take("tablesample") || cursor.takeAll("using", "sample")) {
      if (!cursor.at("(")) cursor.next();
      cursor.take("%", "percent", "rows");
      cursor.skipBrackets();
    } else if (is(cursor.peek(1), "(") && cursor.take("partition", "pivot", "unpivot", "repeatable"))
      cursor.skipBrackets();
    else if (cursor.takeAll("indexed", "by")) cursor.next();
    else if (
      !cursor.takeAll("not", "indexed") &&
      !cursor.takeAll("with", "ordinality") &&
      !cursor.takeAll("for", "system_time", "all")
    )
      return;
  }
}

/** A list of columns in brackets, if one comes next. Those of a table function may have types. */
export function readColumns(cursor: Cursor): string[] {
  const readColumn = (): string => {
    const name = cursor.name();
    if (!cursor.at(",", ")")) readType(cursor);
    return name;
  };
  return cursor.at("(") ? cursor.inBrackets(() => cursor.list(readColumn)) : [];
}
