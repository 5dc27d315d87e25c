import type { Dialect } from "../../core/schema.js";
import type { Grammar } from "../dialects/dialect.js";
import { DIALECTS } from "../dialects/index.js";
import { is, type Token, tokenize } from "../tokens.js";
import type { Call, Expr, Query, Span } from "./tree.js";

/** The SQL is not a query, or has syntax that is not known here. That says nothing of whether it is valid. */
export class UnreadableSql extends Error {}

export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    // A RangeError is a chain of operators, or a list, that is longer than the stack.
    if (error instanceof UnreadableSql || error instanceof RangeError) return undefined;
    throw error;
  }
}

const MAX_DEPTH = 200;
/** What the lexer gives in pieces: an operator of several signs, or a number such as `0x1F` or `1_000`. */
const COMPOUND =
  /::|:=|=>|<=>|<->|[-#]>>?|#-|[<>!=]=|<>|\|\||\/\/|\*\*|<<|>>|~~~|!?~~?\*?|@[>@?]|<@|&&|\^@|\?[|&](?![|&])|0x[\da-f]{1,99}|\d{1,99}(_\d{1,99}){1,9}/iy;

/** The grammar's ways back in, for what is nested. */
interface Readers {
  query(cursor: Cursor): Query;
  expr(cursor: Cursor, least: number): Expr;
}

/** A place in a query's tokens. */
export class Cursor {
  readonly #tokens: Token[] = [];
  #place = 0;
  #depth = 0;

  constructor(
    readonly text: string,
    readonly dialect: Dialect,
    private readonly readers: Readers,
  ) {
    for (const token of tokenize(`${text}\n`, dialect)) {
      // Only a quote that is left open takes in the added line break.
      if (token.end > text.length) throw new UnreadableSql();
      if (token.start < (this.#tokens.at(-1)?.end ?? 0)) continue;
      COMPOUND.lastIndex = token.start;
      const whole = COMPOUND.exec(text)?.[0];
      const value = whole && (this.grammar.synonyms?.[whole] ?? whole.replaceAll("_", ""));
      this.#tokens.push({ ...token, value: value ?? token.value, end: whole ? token.start + whole.length : token.end });
    }
  }

  readonly query = (): Query => this.nested(() => this.readers.query(this));

  /** An expression, as far as its operators bind at least this tightly. */
  readonly expr = (least = 0): Expr => this.nested(() => this.readers.expr(this, least));

  /** A call that ends with the last token taken. */
  call(start: number, name: string, args: readonly Expr[], word?: string): Call {
    return { kind: "call", name, args, word, ...this.since(start) };
  }

  get grammar(): Grammar {
    return DIALECTS[this.dialect].grammar;
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#place + ahead];
  }

  /** Where the next token starts. */
  get start(): number {
    return this.peek()?.start ?? this.text.length;
  }

  /** From that place to the end of the last token taken. */
  since(start: number): Span {
    return { start, end: this.peek(-1)?.end ?? start };
  }

  next(): Token {
    const token = this.#tokens[this.#place++];
    if (!token) throw new UnreadableSql();
    return token;
  }

  skip(count: number): void {
    this.#place += count;
  }

  at(...values: readonly string[]): boolean {
    return is(this.peek(), ...values);
  }

  /** Takes the next token if it is one of these, and gives it. */
  take(...values: readonly string[]): string | undefined {
    return this.at(...values) ? this.next().value : undefined;
  }

  /** Takes these tokens if they all come next, in this order. */
  takeAll(...values: readonly string[]): boolean {
    const found = values.every((value, i) => is(this.peek(i), value));
    if (found) this.#place += values.length;
    return found;
  }

  expect(value: string): void {
    if (!this.take(value)) throw new UnreadableSql();
  }

  /** A name, in the case that it is written in. */
  name(): string {
    const token = this.next();
    if (token.kind === "symbol" || token.kind === "number") throw new UnreadableSql();
    return token.kind === "word" ? this.text.slice(token.start, token.end) : token.value;
  }

  /** A constant's value. The lexer takes plain quotes off a text, and knows neither `$$…$$` nor a backslash. */
  constant(): string {
    const { kind, value, start, end } = this.next();
    const written = kind === "string" ? this.text.slice(start, end) : "";
    const tag = written.startsWith("$") ? written.indexOf("$", 1) + 1 : 0;
    if (tag > 0) return written.slice(tag, -tag);
    if (!/^e/i.test(written) && !(DIALECTS[this.dialect].tokens.backslashEscapes && written.includes("\\")))
      return value;
    const inner = written.slice(/^e/i.test(written) ? 2 : 1, -1);
    return inner.replace(/\\(['"\\])|''/g, (_, escaped?: string) => escaped ?? "'");
  }

  /** One or more, between commas. */
  list<T>(read: () => T): T[] {
    const items = [read()];
    while (this.take(",") && this.peek() && !this.at(")", "]", "}", "from", "having", "order", "limit"))
      items.push(read());
    return items;
  }

  inBrackets<T>(read: () => T): T {
    this.expect("(");
    const inner = read();
    this.expect(")");
    return inner;
  }

  /** Passes over all up to the bracket that closes the open one. */
  skipInside(): void {
    for (let open = 0; open > 0 || !this.at(")"); ) {
      const token = this.next();
      open += is(token, "(") ? 1 : is(token, ")") ? -1 : 0;
    }
  }

  /** Passes over a pair of brackets, if one comes next. */
  skipBrackets(): void {
    if (this.at("(")) this.inBrackets(() => this.skipInside());
  }

  /** Whether the next token touches the one after it. */
  get touches(): boolean {
    return this.peek()?.end === this.peek(1)?.start;
  }

  /** Whether a double quote comes next. Where that opens a text, a setting of the server can make it a name. */
  get atDoubleQuote(): boolean {
    return this.text[this.start] === '"';
  }

  /** Whether a query starts here. After several brackets, what follows the first part tells. */
  atQuery(ahead = 0): boolean {
    const first = this.peek(ahead);
    if (!is(first, "("))
      return (
        is(first, "select", "with", "from", "values", "table", "pivot", "unpivot") &&
        !is(this.peek(ahead + 1), ",", ")", ".", "=")
      );
    if (ahead > MAX_DEPTH || !this.atQuery(ahead + 1)) return false;
    let end = ahead + 1;
    while ((this.peek(end)?.depth ?? -1) > (first?.depth ?? 0)) end++;
    return is(this.peek(end + 1), ")", "union", "intersect", "except", "order", "limit");
  }

  nested<T>(read: () => T): T {
    if (++this.#depth > MAX_DEPTH) throw new UnreadableSql();
    const result = read();
    this.#depth--;
    return result;
  }
}
