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

export function readExpr(cursor: Cursor, least: number): Expr {
  const { start } = cursor;
  const prefix = cursor.take("not", "-", "+", "~", "!", "binary", ...(cursor.grammar.prefixOperators ?? []));
  let left = prefix
    ? cursor.call(start, prefix === "!" ? "not" : prefix, [cursor.expr(prefix === "not" ? NOT : SIGN)])
    : readOperand(cursor);
  for (;;) {
    if (least <= IS && cursor.takeAll("not", "null"))
      left = cursor.call(start, "not", [cursor.call(start, "is null", [left])]);
    const negated = cursor.at("not") && is(cursor.peek(1), ...MATCHES.split(" "));
    const level = bindingAt(cursor, negated ? 1 : 0);
    if (level === undefined || level < least) return left;
    if (negated) cursor.next();
    left = readInfix(cursor, left, level);
    if (negated) left = cursor.call(start, "not", [left]);
  }
}

function bindingAt(cursor: Cursor, ahead: number): number | undefined {
  const [token, next] = [cursor.peek(ahead), cursor.peek(ahead + 1)];
  if (!token || !is(token, token.value) || (token.value === "match" && next?.kind !== "string")) return undefined;
  const needed = ONLY_BEFORE.get(token.value);
  return needed === undefined || is(next, needed) ? BINDING.get(token.value) : undefined;
}

function readInfix(cursor: Cursor, left: Expr, level: number): Expr {
  const name = cursor.next().value;
  const operand = (): Expr => cursor.expr(level + 1);
  const made = (own: string, rest: readonly Expr[] = [], word?: string): Call =>
    cursor.call(left.start, own, [left, ...rest], word);
  const not = (test: Call): Call => cursor.call(left.start, "not", [test]);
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
      const isJson = cursor.take("json") !== undefined;
      if (isJson) cursor.take("value", "scalar", "array", "object");
      const bare = isJson ? "is json" : cursor.take("null", "unknown") && "is null";
      const test = bare ? made(bare) : made("is", [cursor.expr(COMPARISON + 1)]);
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
        cursor.inBrackets(() => (cursor.at(")") ? [] : cursor.list(cursor.expr))),
      );
    }
    case "::":
      return made("cast", [], readType(cursor));
    case ".": {
      const field = cursor.take("*") ?? cursor.name();
      return cursor.at("(") ? readCall(cursor, left.start, field.toLowerCase(), [left]) : made(".", [], field);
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
      while (!cursor.take("]")) if (!cursor.take(":")) indexes.push(cursor.expr());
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
