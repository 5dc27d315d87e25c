import { is } from "../tokens.js";
import { type Cursor, UnreadableSql } from "./cursor.js";
import type { Call, Expr, Item, Sort, Star, Window } from "./tree.js";

/** Words that end an expression or a table's name, and so are no alias or column. */
const CLAUSE_WORDS =
  `and as by cross else except fetch for from full group having inner intersect join left limit natural
  on or order qualify right select straight_join then union using when where with`.split(/\s+/);
/** These are no alias either, but some engines let a column have such a name. */
const SOFT_WORDS = "anti asof end lock offset positional semi window".split(" ");
const TIME_UNIT = /^(micro|milli)?(second|minute|hour|day|week|month|quarter|year)(s|_\w+)?$/;
/** Types and character sets that may stand before a text. */
const TYPED = /^(date|time(stamp)?(tz)?|datetime|uuid|jsonb?|numeric|decimal|(big)?int(eger)?|bool(ean)?|_\w+)$/;
const TYPE_WORDS = "precision varying with without time zone integer int unsigned array".split(" ");
/** Functions that end in clauses of their own, such as a character set. */
const WITH_CLAUSES = /^(json_\w+|xml\w+|(try_)?cast|convert|group_concat)$/;
const FRAME_WORDS =
  "rows range groups between and unbounded preceding following current row exclude no others group ties".split(" ");
const [SUM, TIGHT] = [6, 9];

export function readOperand(cursor: Cursor): Expr {
  const { start } = cursor;
  const call = (name: string, args: readonly Expr[], word?: string): Call => cursor.call(start, name, args, word);
  if (cursor.at("(") && cursor.atQuery(1)) {
    const query = cursor.inBrackets(cursor.query);
    return { kind: "subquery", query, ...cursor.since(start) };
  }
  if (cursor.at("(")) {
    const items = cursor.inBrackets(() => (cursor.at(")") ? [] : cursor.list(cursor.expr)));
    return call(items.length === 1 ? "()" : "row", items);
  }
  if (cursor.takeAll("array", "[") || cursor.take("[")) return call("list", readUntil(cursor, "]"));
  if (cursor.takeAll("map", "{") || cursor.take("{")) return call("struct", readUntil(cursor, "}"));
  if (cursor.take("?")) return call("parameter", []);
  if (cursor.touches && cursor.take("$", ":", "@", "@@", "#")) return call("parameter", [], cursor.next().value);
  if (cursor.take("*")) return cursor.at("columns") ? readName(cursor) : readStar(cursor, start, []);
  if (cursor.take("case")) return readCase(cursor, start);
  if (cursor.at("exists") && is(cursor.peek(1), "(")) return call(cursor.next().value, [readOperand(cursor)]);
  if (cursor.at("interval") && !is(cursor.peek(1), ",", ")", ".", "from")) {
    cursor.next();
    const isName = cursor.peek()?.kind === "word" && !is(cursor.peek(1), "(");
    const amount = cursor.grammar.intervalSums ? cursor.expr(SUM) : isName ? readName(cursor) : cursor.expr(TIGHT);
    return call("interval", [amount], readUnit(cursor));
  }
  if (takeLambda(cursor)) return call("lambda", [cursor.expr()]);
  takeTextPrefix(cursor);
  const { kind } = cursor.peek() ?? {};
  const type = kind === "string" ? "text" : kind === "number" ? kind : undefined;
  const word = cursor.at("true", "false") ? "boolean" : cursor.at("null") ? "null" : undefined;
  if (!(type ?? word) || (cursor.atDoubleQuote && is(cursor.peek(1), "."))) return readName(cursor);
  return { kind: "constant", type: type ?? word ?? "null", value: cursor.constant(), ...cursor.since(start) };
}

/** The first unit of `DAY` or `DAY TO HOUR`. */
function readUnit(cursor: Cursor): string | undefined {
  const unit = TIME_UNIT.test(cursor.peek()?.value ?? "") ? cursor.next().value : undefined;
  if (unit && cursor.take("to")) cursor.next();
  return unit;
}

/** `lambda x, y:` */
function takeLambda(cursor: Cursor): boolean {
  if (!cursor.at("lambda")) return false;
  let colon = 2;
  while (is(cursor.peek(colon), ",")) colon += 2;
  if (!is(cursor.peek(colon), ":")) return false;
  cursor.skip(colon + 1);
  return true;
}

/** What says of a text how to read it, as in `DATE '…'`, `N'…'` and `U&'…'`. */
function takeTextPrefix(cursor: Cursor): void {
  const first = cursor.peek();
  if (first?.kind !== "word" || !(TYPED.test(first.value) || (cursor.touches && cursor.at("n", "x", "b", "u")))) return;
  let length = first.value === "u" && is(cursor.peek(1), "&") ? 2 : 1;
  while (is(cursor.peek(length), ...TYPE_WORDS)) length++;
  if (cursor.peek(length)?.kind === "string") cursor.skip(length);
}

export function readName(cursor: Cursor): Expr {
  const { start } = cursor;
  if (cursor.at(...CLAUSE_WORDS) && !(cursor.at("left", "right") && is(cursor.peek(1), "("))) throw new UnreadableSql();
  const path = [cursor.name()];
  while (cursor.take(".")) {
    if (cursor.take("*")) return readStar(cursor, start, path);
    path.push(cursor.name());
  }
  if (!cursor.at("("))
    return { kind: "name", path, quoted: cursor.peek(-1)?.kind === "quoted", ...cursor.since(start) };
  const name = path.pop()?.toLowerCase() ?? "";
  const isMethod = cursor.grammar.methodCalls && path.length > 0 && !/^(main|pg_catalog)$/i.test(path.at(-1) ?? "");
  const end = cursor.peek(-3)?.end ?? start;
  return readCall(cursor, start, name, isMethod ? [{ kind: "name", path, quoted: false, start, end }] : []);
}

function readUntil(cursor: Cursor, close: string): Expr[] {
  const items: Expr[] = [];
  do if (!cursor.at(close)) items.push(cursor.expr());
  while (cursor.take(",", ":", "for", "if"));
  cursor.expect(close);
  return items;
}

function readStar(cursor: Cursor, start: number, path: readonly string[]): Star {
  const some = <T>(word: string, one: () => T): T[] => {
    if (!cursor.take(word)) return [];
    return cursor.at("(") ? cursor.inBrackets(() => cursor.list(one)) : [one()];
  };
  // BigQuery's word for it is also the one between two queries.
  const word = cursor.at("except") && is(cursor.peek(1), "(") && !cursor.atQuery(2) ? "except" : "exclude";
  const except = some(word, () => {
    const name = cursor.name();
    return cursor.take(".") ? cursor.name() : name;
  });
  const replace = some("replace", () => readItem(cursor));
  const renames = some("rename", () => readItem(cursor)).length > 0;
  return { kind: "star", path, except, replace, renames, ...cursor.since(start) };
}

/** `CASE x WHEN …` is `case of`, with x as its first argument. */
function readCase(cursor: Cursor, start: number): Call {
  const args = cursor.at("when") ? [] : [cursor.expr()];
  const name = args.length > 0 ? "case of" : "case";
  while (cursor.take("when", "then", "else")) args.push(cursor.expr());
  cursor.expect("end");
  return cursor.call(start, name, args);
}

/** `args` starts with what stands before the dot, if it is called as a method. */
export function readCall(cursor: Cursor, start: number, name: string, args: Expr[]): Call {
  cursor.expect("(");
  const distinct = cursor.take("distinct", "all") === "distinct";
  let word = /^(extract|timestamp(diff|add))$/.test(name) ? cursor.name().toLowerCase() : undefined;
  let order: Sort[] = [];
  if (name === "trim") cursor.take("both", "leading", "trailing");
  for (let separated = true; !cursor.take(")"); ) {
    const { start: own } = cursor;
    if (args.length === 0 && cursor.atQuery() && !cursor.at("from", "("))
      args.push({ kind: "subquery", query: cursor.query(), ...cursor.since(own) });
    else if (cursor.take("as") || (name === "convert" && cursor.take("using", ","))) word = readType(cursor);
    else if (cursor.takeAll("order", "by")) order = readSorts(cursor);
    else if (cursor.take(",", "from", "for", "separator", "placing") || takeNulls(cursor)) separated = true;
    else if (!separated && cursor.take(":", "value")) separated = true;
    else if (is(cursor.peek(1), ":=", "=>")) cursor.skip(2);
    else if (separated) {
      args.push(cursor.expr());
      separated = false;
    } else if (WITH_CLAUSES.test(name)) cursor.skipInside();
    else throw new UnreadableSql();
  }
  if (cursor.takeAll("within", "group"))
    order = cursor.inBrackets(() => (cursor.takeAll("order", "by") ? readSorts(cursor) : []));
  const readFilter = (): Expr => {
    cursor.take("where");
    return cursor.expr();
  };
  const filter = is(cursor.peek(1), "(") && cursor.take("filter") ? cursor.inBrackets(readFilter) : undefined;
  if (cursor.at("from") && is(cursor.peek(2), "over")) cursor.skip(2);
  takeNulls(cursor);
  const over = cursor.take("over") ? readWindow(cursor) : undefined;
  return { kind: "call", name, args, word, distinct, order, filter, over, ...cursor.since(start) };
}

function takeNulls(cursor: Cursor): boolean {
  return cursor.takeAll("ignore", "nulls") || cursor.takeAll("respect", "nulls");
}

export function readWindow(cursor: Cursor): Window {
  const { start } = cursor;
  if (!cursor.take("("))
    return { name: cursor.name().toLowerCase(), partition: [], order: [], frame: [], ...cursor.since(start) };
  const name = cursor.at("partition", "order", "rows", "range", "groups", ")")
    ? undefined
    : cursor.name().toLowerCase();
  const partition = cursor.takeAll("partition", "by") ? cursor.list(cursor.expr) : [];
  const order = cursor.takeAll("order", "by") ? readSorts(cursor) : [];
  const frame: Expr[] = [];
  while (!cursor.take(")")) if (!cursor.take(...FRAME_WORDS)) frame.push(cursor.expr(SUM));
  return { name, partition, order, frame, ...cursor.since(start) };
}

export function readSorts(cursor: Cursor): Sort[] {
  return cursor.list(() => {
    const sort = { expr: cursor.expr(), descending: cursor.take("asc", "desc") === "desc" };
    return { ...sort, placesNull: cursor.takeAll("nulls", "first") || cursor.takeAll("nulls", "last") };
  });
}

/** The type's first word. */
export function readType(cursor: Cursor): string {
  const type = cursor.name().toLowerCase();
  if (type === "interval") readUnit(cursor);
  do cursor.skipBrackets();
  while (cursor.takeAll("[", "]") || cursor.take(...TYPE_WORDS));
  return type;
}

export function readAlias(cursor: Cursor): string | undefined {
  const { kind } = cursor.peek() ?? {};
  const isBare =
    kind === "quoted" || kind === "string" || (kind === "word" && !cursor.at(...CLAUSE_WORDS, ...SOFT_WORDS));
  return cursor.take("as") || isBare ? cursor.name() : undefined;
}

/** DuckDB also writes an alias first, as `alias: expression`. */
export function readPrefix(cursor: Cursor): string | undefined {
  if (!is(cursor.peek(1), ":") || cursor.peek()?.kind === "symbol") return undefined;
  const alias = cursor.name();
  cursor.next();
  return alias;
}

export function readItem(cursor: Cursor): Item {
  const { start } = cursor;
  const prefix = readPrefix(cursor);
  return { expr: cursor.expr(), alias: prefix ?? readAlias(cursor), ...cursor.since(start) };
}
