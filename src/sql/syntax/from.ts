import { is } from "../tokens.js";
import { type Cursor, UnreadableSql } from "./cursor.js";
import { readAlias, readName, readOperand, readPrefix, readType } from "./operands.js";
import type { From } from "./tree.js";

const JOIN_WORDS = "natural inner left right full outer cross semi anti asof positional".split(" ");

/** Brackets around joins only change their order, so the list is flat. */
export function readFrom(cursor: Cursor): From[] {
  const all: From[] = [];
  for (let join: string[] | undefined = []; join; join = readJoin(cursor)) {
    cursor.take("lateral", ...(cursor.grammar.tablePrefixes ?? []));
    const bracketed = cursor.at("(") && !cursor.atQuery(1);
    const inner = bracketed ? cursor.nested(() => cursor.inBrackets(() => readFrom(cursor))) : [readSource(cursor)];
    const alias = bracketed ? readAlias(cursor) : undefined;
    for (const [i, item] of inner.entries())
      all.push({ ...item, join: i === 0 ? join : item.join, outerAliases: item.outerAliases.concat(alias ?? []) });
    const last = all.pop();
    if (!last) throw new UnreadableSql();
    let { on } = last;
    while (cursor.take("on")) {
      const own = cursor.expr();
      on = on ? cursor.call(own.start, "and", [on, own]) : own;
    }
    const using = cursor.take("using") ? readColumns(cursor) : last.using;
    all.push({ ...last, on, using });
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
  const what = (cursor.atDoubleQuote ? readName : readOperand)(cursor);
  if (what.kind === "constant" || what.kind === "star") throw new UnreadableSql();
  const before = skipModifiers(cursor);
  const alias = prefix ?? readAlias(cursor);
  const columns = alias === undefined ? [] : readColumns(cursor);
  const after = skipModifiers(cursor);
  const outerAliases = [(alias !== undefined && is(cursor.peek(-1), ")") && readAlias(cursor)) || []].flat();
  return { what, alias, outerAliases, columns, pivot: after ?? before, join: [], on: undefined, using: [] };
}

/** Passes over index hints, samples, pivots and their like. */
function skipModifiers(cursor: Cursor): From["pivot"] {
  for (let pivot: From["pivot"]; ; ) {
    if (cursor.at("pivot", "unpivot") && is(cursor.peek(1), "(")) pivot = "clause";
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
      return pivot;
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
