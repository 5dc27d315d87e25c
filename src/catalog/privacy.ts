import { findNamed, findTable, tablePath } from "../core/names.js";
import type { Dialect } from "../core/schema.js";
import { matchesAny } from "../core/scope.js";
import type { Rows, Value } from "../core/values.js";
import { indexOfRun, words } from "../core/words.js";
import { BUILT_IN } from "../privacy/lists.js";
import { outline } from "../sql/outline.js";
import { is, nameOf, type Token, tokenize } from "../sql/tokens.js";
import type { Catalog } from "./catalog.js";

export interface PrivacySettings {
  /** A column is personal when its name has one of these, as whole words. */
  readonly columns: readonly string[];
  /** A column is personal when it, or its table, has a tag with one of these. */
  readonly tags: readonly string[];
  /** The only columns whose values may go into evidence, prompts and drafts, as `table.column` patterns. */
  readonly showValues: readonly string[];
}

export const MASK = "[masked]";
/** An email address, or a phone number in its international or its North American form. */
const CONTACT =
  /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+|(?<![\w:])\+\d[\d ().-]{7,18}\d|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b/gu;

/** Endings that people run on to a name, as in `phonenumber`. */
const RUN_ON = ["number", "no", "nr", "address", "hash"];

/** Decides which values are personal or secret, and keeps them out of evidence, prompts and stored results. */
export class Privacy {
  readonly #catalog: Catalog;
  readonly #columns: readonly string[][];
  readonly #tags: readonly string[][];
  readonly #shown: readonly string[];
  readonly #byTable = new Map<string, string[]>();
  readonly #columnNames = new Set<string>();
  readonly #personalNames = new Set<string>();
  /** Whether a name is on the list. The same few come up in every query and every table. */
  readonly #listed = new Map<string, boolean>();

  constructor(catalog: Catalog, settings: PrivacySettings) {
    this.#catalog = catalog;
    this.#columns = [...BUILT_IN.columns, ...settings.columns].map(plainWords);
    this.#shown = settings.showValues;
    this.#tags = [...BUILT_IN.tags, ...settings.tags].map(plainWords);
    for (const table of catalog.tables) {
      const personal = table.columns
        .filter((column) => this.#named(column.name) || this.#tagged([...table.tags, ...column.tags, ...column.terms]))
        .map(({ name }) => name.toLowerCase());
      for (const { name } of table.columns) this.#columnNames.add(name.toLowerCase());
      for (const name of personal) this.#personalNames.add(name);
      const name = tablePath(table.name).at(-1)?.toLowerCase() ?? "";
      this.#byTable.set(name, [...(this.#byTable.get(name) ?? []), ...personal]);
    }
  }

  isPersonal(tableName: string, columnName: string): boolean {
    const table = findTable(this.#catalog.tables, tableName);
    if (this.#named(columnName) || this.#tagged(table?.tags ?? [])) return true;
    // A view hands on its tables' values, and the catalog may not repeat their tags on it.
    if (table?.kind === "view" && this.#personalNames.has(columnName.toLowerCase())) return true;
    const column = findNamed(table?.columns ?? [], columnName);
    return this.#tagged([...(column?.tags ?? []), ...(column?.terms ?? [])]);
  }

  /** Whether a column's values must stay out of evidence, prompts and drafts. */
  withholds(table: string, column: string): boolean {
    const names = [`${table}.${column}`, `${tablePath(table).at(-1)}.${column}`];
    return this.isPersonal(table, column) || !matchesAny(this.#shown, ...names);
  }

  /** Whether any of these tags or terms marks data as personal. */
  marks(labels: readonly string[]): boolean {
    return this.#tagged(labels);
  }

  /** Whether a value gives itself away, whatever its column is called. */
  looksPersonal(text: string): boolean {
    return text.search(CONTACT) >= 0;
  }

  /** Whether the query may read a personal column. It errs towards yes. */
  reads(sql: string, dialect: Dialect): boolean {
    return this.#reads(tokenize(sql, dialect));
  }

  #reads(tokens: readonly Token[]): boolean {
    return tokens.some(this.#personalIn(tokens)) || (this.#exposed(tokens).length > 0 && this.#readsWholeRow(tokens));
  }

  /**
   * Masks text that came from these queries or from their errors: email addresses, the strings that they compare
   * with a personal column and, with `quoted`, all quoted text, since an engine's error quotes the cell at fault.
   */
  maskText(text: string, queries: readonly string[], dialect: Dialect, quoted = false): string {
    const reading = queries.filter((sql) => this.reads(sql, dialect));
    const masked = reading
      .flatMap((sql) => this.#comparedValues(tokenize(sql, dialect)))
      .reduce((safe, value) => safe.replaceAll(value, MASK), text.replace(CONTACT, MASK));
    if (!quoted || reading.length === 0) return masked;
    const names = new Set(reading.flatMap((sql) => tokenize(sql, dialect).map(nameOf)));
    return masked.replace(/'.*'|"([^"]*)"/g, (all, name?: string) =>
      name && names.has(name.toLowerCase()) ? all : MASK,
    );
  }

  /** Masks each result column that may come from a personal column. */
  maskRows(result: Rows, sql: string, dialect: Dialect): Rows {
    const tokens = tokenize(sql, dialect);
    const personal = this.#personalIn(tokens);
    const reads = this.#reads(tokens);
    const items = reads ? outline(sql, dialect).items : [];
    // Once a subquery or a second SELECT names a personal column, it can come out under any name.
    const nested = tokens.filter((token) => is(token, "select")).length > 1 && tokens.some(personal);
    const hidden = result.columns.map((column, i) => {
      const name = column.toLowerCase();
      const item = items.length === result.columns.length ? items[i] : undefined;
      if (!reads || is(item?.[0], "count")) return false;
      if (nested || (item ?? items.flat()).some(personal)) return true;
      const unknown = this.#readsWholeRow(tokens) && !this.#columnNames.has(name);
      return unknown || this.#named(column) || this.#exposed(tokens).includes(name);
    });
    const mask = (value: Value, i: number): Value => {
      if (value !== null && hidden[i]) return MASK;
      if (typeof value === "string") return value.replace(CONTACT, MASK);
      if (typeof value !== "object" || value?.type !== "nested") return value;
      const fields = [...value.text.matchAll(/["']([^"']+)["']:/g)];
      return fields.some(([, name = ""]) => this.#named(name))
        ? MASK
        : { ...value, text: value.text.replace(CONTACT, MASK) };
    };
    return { ...result, rows: result.rows.map((row) => row.map(mask)) };
  }

  /** `*`, `t.*`, a table's name or alias as a value, DuckDB's `COLUMNS(...)`, or its `FROM t` with no SELECT. */
  #readsWholeRow(tokens: readonly Token[]): boolean {
    const isTable = (token: Token | undefined): boolean => this.#byTable.has(nameOf(token) ?? "");
    const named = tokens.filter(
      (token, i) => isTable(token) || isTable(tokens[is(tokens[i - 1], "as") ? i - 2 : i - 1]),
    );
    const rowNames = new Set(named.map(nameOf).filter((name) => name && !this.#columnNames.has(name)));
    return tokens.some((token, i) => {
      const previous = tokens[i - 1];
      if (is(token, "*")) return is(previous, "select", "distinct", ",", ".");
      if (is(token, "from", "table")) return !previous || is(previous, "(");
      const asValue = is(previous, "select", "distinct", ",", "(") && !is(tokens[i + 1], ".");
      return is(token, "columns") || (asValue && rowNames.has(nameOf(token)));
    });
  }

  /** The personal columns of the tables that the tokens name. */
  #exposed(tokens: readonly Token[]): string[] {
    return tokens.flatMap((token) => this.#byTable.get(nameOf(token) ?? "") ?? []);
  }

  #personalIn(tokens: readonly Token[]): (token: Token | undefined) => boolean {
    const exposed = new Set(this.#exposed(tokens));
    return (token) => {
      const name = nameOf(token);
      return name !== undefined && (exposed.has(name) || (!this.#byTable.has(name) && this.#named(name)));
    };
  }

  #comparedValues(tokens: readonly Token[]): string[] {
    const personal = this.#personalIn(tokens);
    let comparing = false;
    return tokens.flatMap((token) => {
      if (is(token, "and", "or", "from", "where", "group", "order", "limit", "then", "select")) comparing = false;
      comparing ||= personal(token);
      const value = token.value.replace(/^%|%$/g, "");
      return comparing && (token.kind === "string" || token.kind === "number") && value.length > 2 ? [value] : [];
    });
  }

  #named(column: string): boolean {
    const listed = this.#listed.get(column) ?? this.#isListed(column);
    this.#listed.set(column, listed);
    return listed;
  }

  #isListed(column: string): boolean {
    const parts = plainWords(column);
    return this.#columns.some((pattern) => {
      const joined = pattern.join("");
      return (
        indexOfRun(parts, pattern) >= 0 ||
        parts.some((part) => part === joined || RUN_ON.some((end) => part === joined + end))
      );
    });
  }

  #tagged(tags: readonly string[]): boolean {
    const affirmed = tags.map(plainWords).filter(([first]) => first !== "non" && first !== "no" && first !== "not");
    return affirmed.some((tag) => this.#tags.some((pattern) => indexOfRun(tag, pattern) >= 0));
  }
}

/** Without plurals or numbering, so that `emails` and `phone2` match. */
function plainWords(text: string): string[] {
  return words(text).map((word) => word.replace(/(?<=\p{L})\d+$|(?<=[^s])s$/u, ""));
}
