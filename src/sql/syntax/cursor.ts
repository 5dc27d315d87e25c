import type { Dialect } from "../../core/schema.js";
import { is, type Token, tokenize } from "../tokens.js";
import type { Query, Span } from "./tree.js";

/** The SQL is not a query, or has syntax that is not known here. That says nothing of whether it is valid. */
export class UnreadableSql extends Error {}

const MAX_DEPTH = 200;
const OPERATORS = new Set(
  ":: := => -> ->> #> #>> <= <=> >= <> != == || // ** << >> ~~ !~ ~* !~* @> <@ && ^@".split(" "),
);

/** A place in a query's tokens. `readQuery` is the grammar's way back in, for a subquery. */
export class Cursor {
  readonly #tokens: Token[] = [];
  #place = 0;
  #depth = 0;

  constructor(
    readonly text: string,
    dialect: Dialect,
    readonly readQuery: (cursor: Cursor) => Query,
  ) {
    for (const token of tokenize(text, dialect)) {
      const last = this.#tokens.at(-1);
      const joins = last?.kind === "symbol" && token.kind === "symbol" && last.end === token.start;
      if (joins && OPERATORS.has(last.value + token.value))
        this.#tokens.splice(-1, 1, { ...last, value: last.value + token.value, end: token.end });
      else this.#tokens.push(token);
    }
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

  /** One or more, between commas. */
  list<T>(read: () => T): T[] {
    const items = [read()];
    while (this.take(",") && this.peek() && !this.at(")", "]", "}", "from", "having", "order")) items.push(read());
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

  /** Whether a query starts here. After several brackets, what follows the first part tells. */
  atQuery(ahead = 0): boolean {
    const first = this.peek(ahead);
    if (!is(first, "(")) return is(first, "select", "with", "from", "values");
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
