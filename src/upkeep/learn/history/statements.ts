import type { Dialect } from "../../../core/schema.js";
import { RESERVED } from "../../../sql/quoting.js";
import { is, type Token, visitTokens } from "../../../sql/tokens.js";

/** A longer statement is a generated one, or rows to insert. */
export const MAX_TOKENS = 20_000;
export const PLACEHOLDER = "?";

/** One query without its comments, cut around its values so that its runs with other values can be told. */
export interface Statement {
  /** The same for those runs. */
  readonly shape: string;
  /** The text before each value, and after the last. */
  readonly between: readonly string[];
  readonly values: readonly string[];
  /** The names in it, which are all that every server's digest keeps as they were written. */
  readonly outline: string;
}

/** Each statement of a script: its query, or else why it has none. `opening` is the text before its first word. */
export function visitStatements(
  script: string,
  dialect: Dialect,
  visit: (statement: Statement | "other" | "long", opening: string) => void,
): void {
  let [tokens, hasSelect, from]: [Token[], boolean, number] = [[], false, 0];
  let last: Token | undefined;
  const end = (): void => {
    const query = queryIn(tokens);
    if (tokens[0])
      visit(
        query.length === 0 ? "other" : tokens.length > MAX_TOKENS ? "long" : statementOf(query, script),
        script.slice(from, tokens[0].start),
      );
    [tokens, hasSelect, from] = [[], false, last?.end ?? 0];
  };
  visitTokens(script, dialect, (token) => {
    const isOuter = token.depth === (tokens[0]?.depth ?? token.depth);
    // People leave out the semicolons between queries that they run one at a time.
    const isNext = hasSelect && isOuter && is(token, "select", "with") && script[token.start - 1] === "\n";
    if (is(token, ";") || (isNext && !is(last, "union", "intersect", "except", "all", "distinct", "name"))) end();
    if (!is(token, ";") && tokens.length <= MAX_TOKENS) tokens.push(token);
    hasSelect ||= isOuter && is(token, "select");
    last = token;
  });
  end();
}

/** A query, or the one that fills a table or a view. */
function queryIn(tokens: readonly Token[]): readonly Token[] {
  if (is(tokens[0], "select", "with", "from", "(")) return tokens;
  if (!is(tokens[0], "create", "insert")) return [];
  const start = tokens.findIndex(
    (token, i) =>
      token.depth === tokens[0]?.depth &&
      (is(token, "select") ||
        (is(token, "with") && !is(tokens[i + 1], "(")) ||
        (is(token, "(") && is(tokens[i + 1], "select", "with"))),
  );
  return start < 0 ? [] : tokens.slice(start);
}

function statementOf(tokens: readonly Token[], script: string): Statement {
  const [shape, between, values, names]: [string[], string[], string[], string[]] = [[], [""], [], []];
  const write = (text: string): unknown => between.push(`${between.pop()}${text}`);
  for (let i = 0; i < tokens.length; i++) {
    const [token, before] = [tokens[i] as Token, tokens[i - 1]];
    if (before && before.end < token.start) write(" ");
    const typed = is(token, "date", "timestamp", "time") ? valueLength(tokens, i + 1) : 0;
    const length = typed > 0 ? typed + 1 : valueLength(tokens, i);
    // A digest takes the name of a time's part for a value too, and no placeholder may stand there.
    if (length > 0 && token.kind === "symbol" && is(tokens[i - 2], "extract") && is(before, "(")) {
      write("part");
      i += length - 1;
      continue;
    }
    if (length === 0) {
      const word = is(token, "distinctrow") ? "distinct" : undefined;
      write(word ?? script.slice(token.start, token.end));
      shape.push(word ?? token.value.toLowerCase());
      if (/^(word|quoted)$/.test(token.kind) && !RESERVED.has(shape.at(-1) ?? "")) names.push(shape.at(-1) ?? "");
      continue;
    }
    const own = tokens.slice(i, i + length);
    const isOpen = own.some(({ kind }) => kind === "symbol");
    values.push(isOpen ? PLACEHOLDER : own.map(({ start, end }) => script.slice(start, end)).join(" "));
    between.push("");
    // A list of ids is one shape, however long it is.
    if (shape.at(-1) === "," && shape.at(-2) === PLACEHOLDER) shape.pop();
    else shape.push(PLACEHOLDER);
    i += length - 1;
  }
  return { shape: shape.join(" "), between, values, outline: names.join(" ") };
}

/** How many tokens the value at this place has: a constant, `?`, `$1`, or a digest's `...`. */
function valueLength(tokens: readonly Token[], at: number): number {
  const [first, second, third] = tokens.slice(at, at + 3);
  if (first?.kind === "string" || first?.kind === "number" || is(first, "?")) return 1;
  if (is(first, "$") && second?.kind === "number") return 2;
  // Anywhere but in a list of values, the dots say that the statement was cut short.
  const isInList = is(tokens[at - 1], "(") || (is(tokens[at - 1], ",") && is(tokens[at - 2], "?"));
  return isInList && [first, second, third].every((token) => is(token, ".")) ? 3 : 0;
}

export function sqlOf({ between, values }: Pick<Statement, "between" | "values">): string {
  return between.map((text, i) => text + (values[i] ?? "")).join("");
}
