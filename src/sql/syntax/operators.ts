import { is } from "../tokens.js";
import type { Cursor } from "./cursor.js";
import { readCall, readOperand, readType } from "./operands.js";
import type { Call, Expr } from "./tree.js";

const MATCHES = "in between like ilike glob regexp rlike similar match";
/** From the loosest to the tightest. */
const LEVELS = [
  "or xor :=",
  "and",
  "",
  "is isnull notnull",
  `= == <> != < <= > >= <=> sounds member overlaps against ${MATCHES}`,
  "|| & | # << >> ~ ~* !~ !~* ~~ ~~* !~~ !~~* ~~~ @> <@ && ^@ ? ?| ?& @@ @? <-> #- operator",
  "+ -",
  "* / // % div mod",
  "^ **",
  "",
  "at collate",
  "-> ->> #> #>>",
  ":: [ .",
].map((level) => level.split(" "));
const BINDING = new Map(LEVELS.flatMap((level, i) => level.map((operator) => [operator, i] as const)));
/** Words that are an operator only before this other token, and else may be an alias. */
const ONLY_BEFORE = new Map(
  Object.entries({ at: "time", sounds: "like", member: "of", overlaps: "(", against: "(", operator: "(" }),
);
const [NOT, IS, COMPARISON, SIGN] = [2, 3, 4, 9];

/** An expression, as far as its operators bind at least this tightly. */
export function readExpr(cursor: Cursor, least = 0): Expr {
  return cursor.nested(() => {
    const { start } = cursor;
    const read = (level = 0): Expr => readExpr(cursor, level);
    const prefix = cursor.take("not", "-", "+", "~", "!", "binary", ...(cursor.grammar.prefixOperators ?? []));
    let left = prefix
      ? call(cursor, start, prefix === "!" ? "not" : prefix, [read(prefix === "not" ? NOT : SIGN)])
      : readOperand(cursor, read);
    for (;;) {
      if (least <= IS && cursor.takeAll("not", "null"))
        left = call(cursor, start, "not", [call(cursor, start, "is null", [left])]);
      const negated = cursor.at("not") && is(cursor.peek(1), ...MATCHES.split(" "));
      const level = bindingAt(cursor, negated ? 1 : 0);
      if (level === undefined || level < least) return left;
      if (negated) cursor.next();
      left = readInfix(cursor, left, level);
      if (negated) left = call(cursor, start, "not", [left]);
    }
  });
}

function bindingAt(cursor: Cursor, ahead: number): number | undefined {
  const [token, next] = [cursor.peek(ahead), cursor.peek(ahead + 1)];
  if (!token || !is(token, token.value) || (token.value === "match" && next?.kind !== "string")) return undefined;
  const needed = ONLY_BEFORE.get(token.value);
  return needed === undefined || is(next, needed) ? BINDING.get(token.value) : undefined;
}

function call(cursor: Cursor, start: number, name: string, args: readonly Expr[], word?: string): Call {
  return { kind: "call", name, args, word, ...cursor.since(start) };
}

function readInfix(cursor: Cursor, left: Expr, level: number): Expr {
  const name = cursor.next().value;
  const operand = (): Expr => readExpr(cursor, level + 1);
  const made = (own: string, rest: readonly Expr[] = [], word?: string): Call =>
    call(cursor, left.start, own, [left, ...rest], word);
  const not = (test: Call): Call => call(cursor, left.start, "not", [test]);
  switch (name) {
    case "and":
    case "or": {
      // A long chain is one node, so that nothing recurses along it.
      const rest = [operand()];
      while (cursor.take(name)) rest.push(operand());
      return made(name, rest);
    }
    case "isnull":
      return made("is null");
    case "notnull":
      return not(made("is null"));
    case "is": {
      const negated = (cursor.take("not") !== undefined) !== cursor.takeAll("distinct", "from");
      if (cursor.take("json")) {
        cursor.take("value", "scalar", "array", "object");
        return negated ? not(made("is json")) : made("is json");
      }
      const test = cursor.take("null", "unknown") ? made("is null") : made("is", [readExpr(cursor, COMPARISON + 1)]);
      return negated ? not(test) : test;
    }
    case "between": {
      cursor.take("symmetric");
      const low = operand();
      cursor.expect("and");
      return made(name, [low, operand()]);
    }
    case "in": {
      if (!cursor.at("(") || cursor.atQuery(1)) return made(name, [operand()]);
      return made(
        name,
        cursor.inBrackets(() => (cursor.at(")") ? [] : cursor.list(() => readExpr(cursor)))),
      );
    }
    case "::":
      return made("cast", [], readType(cursor));
    case ".": {
      const field = cursor.take("*") ?? cursor.name();
      const read = (least?: number): Expr => readExpr(cursor, least);
      return cursor.at("(") ? readCall(cursor, read, left.start, field.toLowerCase(), [left]) : made(".", [], field);
    }
    case "against":
      cursor.skipBrackets();
      return made(name);
    case "operator": {
      cursor.skipBrackets();
      return made(cursor.peek(-2)?.value ?? name, [operand()]);
    }
    case "collate":
      return made(name, [], cursor.name());
    case "at":
      cursor.takeAll("time", "zone");
      return made("at time zone", [operand()]);
    case "[": {
      const indexes: Expr[] = [];
      while (!cursor.take("]")) if (!cursor.take(":")) indexes.push(readExpr(cursor));
      return made("[]", indexes);
    }
    default: {
      if (name === "similar") cursor.expect("to");
      if (name === "sounds" || name === "member") cursor.next();
      const right = operand();
      return made(name, cursor.take("escape") ? [right, operand()] : [right]);
    }
  }
}
