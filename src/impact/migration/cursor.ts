import { tableName } from "../../core/names.js";
import type { MigrationRules } from "../../sql/dialects/migration-rules.js";
import { is, split, type Token } from "../../sql/tokens.js";

/** A statement is not of a form that is known. */
export class NotUnderstood extends Error {}

/** Reads one statement, or a part of one, from left to right. `sql/syntax/` knows only queries. */
export class Cursor {
  readonly #tokens: readonly Token[];
  readonly #text: string;
  readonly #rules: MigrationRules;
  #at = 0;

  constructor(tokens: readonly Token[], text: string, rules: MigrationRules) {
    this.#tokens = tokens;
    this.#text = text;
    this.#rules = rules;
  }

  get rest(): readonly Token[] {
    return this.#tokens.slice(this.#at);
  }

  /** A cursor of its own, so many tokens further on. */
  ahead(count = 0): Cursor {
    return this.#over(this.#tokens.slice(this.#at + count));
  }

  get ended(): boolean {
    return this.#at >= this.#tokens.length;
  }

  /** Whether one of these phrases comes next. */
  sees(...phrases: readonly string[]): boolean {
    return this.#match(phrases) !== undefined;
  }

  /** Moves past the first of these phrases that comes next. */
  takes(...phrases: readonly string[]): boolean {
    const words = this.#match(phrases);
    this.#at += words?.length ?? 0;
    return words !== undefined;
  }

  /** Whether the phrase stands anywhere in the rest, outside brackets. */
  has(...phrases: readonly string[]): boolean {
    return this.#find(phrases) >= 0;
  }

  name(): string {
    const token = this.#tokens[this.#at++];
    if (token?.kind === "quoted") return token.value;
    if (token?.kind !== "word") throw new NotUnderstood();
    const word = this.#text.slice(token.start, token.end);
    return this.#rules.foldsToLower ? word.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : word;
  }

  /** Its text, if all that is left is one string. */
  string(): string | undefined {
    const [token, more] = this.rest;
    return token?.kind === "string" && !more ? token.value : undefined;
  }

  table(): string {
    const path = [this.name()];
    while (this.takes(".")) path.push(this.name());
    return tableName(path);
  }

  /** The text up to the first of these phrases outside brackets, or else all the rest. */
  until(...phrases: readonly string[]): string {
    const found = this.#find(phrases);
    const part = this.#tokens.slice(this.#at, found < 0 ? undefined : found);
    this.#at += part.length;
    return part.length === 0 ? "" : this.#text.slice(part[0]?.start, part.at(-1)?.end);
  }

  /** The rest, split at its commas. */
  parts(): Cursor[] {
    const { rest } = this;
    this.#at = this.#tokens.length;
    return split(rest, ",", this.#tokens[0]?.depth).map((part) => this.#over(part));
  }

  /** The parts of a list in brackets, if one comes next. */
  bracketed(): Cursor[] | undefined {
    const open = this.#tokens[this.#at];
    if (!open || !is(open, "(")) return undefined;
    const close = this.#tokens.findIndex(({ depth }, i) => i > this.#at && depth === open.depth);
    const inside = this.#over(this.#tokens.slice(this.#at + 1, close));
    this.#at = close + 1;
    return inside.parts();
  }

  /** Anything left over may be a second statement that lacks its semicolon. */
  end(): void {
    if (!this.ended) throw new NotUnderstood();
  }

  #over(tokens: readonly Token[]): Cursor {
    return new Cursor(tokens, this.#text, this.#rules);
  }

  #match(phrases: readonly string[], at: number = this.#at): string[] | undefined {
    return phrases
      .map((phrase) => phrase.split(" "))
      .find((words) => words.every((word, i) => is(this.#tokens[at + i], word)));
  }

  #find(phrases: readonly string[]): number {
    const depth = this.#tokens[0]?.depth;
    return this.#tokens.findIndex(
      (token, i) => i >= this.#at && token.depth === depth && this.#match(phrases, i) !== undefined,
    );
  }
}
