import type { Dialect, TypeFamily } from "../../core/schema.js";
import { DIALECTS } from "../dialects/index.js";
import { UnreadableSql } from "../syntax/cursor.js";
import type { Call, Edit, Expr, Name, Query, Span, Subquery } from "../syntax/tree.js";
import { canonical, constant, operation } from "./canonical.js";
import { type Found, find, onlySource, type Scope } from "./scope.js";
import { type Block, type Column, columnsOf, markOf, type Source, type Term, UNWRITABLE } from "./term.js";

/** Bounds the work on one query, whose CTEs are read afresh wherever they are used. */
const MAX_STEPS = 200_000;
const MAX_SQL_LENGTH = 2000;
const KEYWORD =
  /^((current|utc)_(date|time|timestamp)|current_(user|role|schema|catalog)|session_user|localtime(stamp)?|all)$/i;
/** SQL that needs no brackets inside other SQL. */
const TIGHT = /^(?:[^\s()]+|[\w.]*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|CASE .* END)$/is;

export type Meaning = Pick<Found, "output" | "fields">;

type Reaching = Edit & { readonly term: Term };

/** Turns expressions into terms. `readQuery` is the way back, for a subquery. */
export class Terms {
  /** Each column that is named anywhere, even where the result does not depend on it. */
  readonly mentions: Column[] = [];
  /** What each name stands for, and each subquery's first column. Of a CTE that is read twice, the later reading. */
  readonly meanings = new Map<Expr, Meaning>();
  /** For each subquery that is being read: its scope, and the names in it that reach outside. */
  readonly #open: { readonly outer: Scope; readonly reaching: Reaching[] }[] = [];
  #steps = 0;

  constructor(
    readonly dialect: Dialect,
    readonly readQuery: (query: Query, scope: Scope) => Block,
  ) {}

  step(cost = 1): void {
    this.#steps += cost;
    if (this.#steps > MAX_STEPS) throw new UnreadableSql();
  }

  column(source: Source, column: string, family: TypeFamily | undefined): Column {
    const sql = `${markOf(source)}.${DIALECTS[this.dialect].quote.name(column)}`;
    const { table } = source;
    return { kind: "column", table, column, source, family, path: [], sql, key: `${table}.${column}`, names: [] };
  }

  of(expr: Expr, scope: Scope): Term {
    this.step();
    const at = scope.text.own ? { start: expr.start, end: expr.end } : undefined;
    switch (expr.kind) {
      case "constant":
        return constant(expr.type, expr.value, written(expr, [], scope), at);
      case "star":
        return operation({ name: "star", args: [], sql: "*", at });
      case "name":
        return this.#name(expr, scope, at);
      case "subquery":
        return this.#subquery(expr, scope, at);
      case "call":
        return this.#call(expr, scope, at);
    }
  }

  #name(expr: Name, scope: Scope, at: Span | undefined): Term {
    this.step(scope.relations.length / 50);
    const found = find(expr.path, scope);
    if (!found) {
      const term = this.#unknown(expr, scope, at);
      this.meanings.set(expr, { output: { name: undefined, term }, fields: [] });
      return term;
    }
    this.meanings.set(expr, found);
    const field = (term: Term, word: string): Term =>
      canonical({ name: ".", word, args: [term], sql: `${term.sql}.${word}`, at });
    const term = found.fields.reduce(field, found.output.term);
    const used = term.kind === "column" ? { ...term, at } : term;
    const sql = TIGHT.test(term.sql) ? term.sql : `(${term.sql})`;
    if (used.kind === "column") this.mentions.push(used);
    for (const { outer, reaching } of this.#open)
      if (isWithin(outer, found.scope)) reaching.push({ start: expr.start, end: expr.end, text: sql, term });
    return { ...used, sql };
  }

  #unknown(expr: Name, scope: Scope, at: Span | undefined): Term {
    const { path, quoted } = expr;
    const [name = "", text] = [path.at(-1), written(expr, [], scope)];
    const { names, quote } = DIALECTS[this.dialect];
    if (names.quotedMayBeText && quoted && path.length === 1 && text.startsWith('"'))
      return constant("text", name, quote.literal({ type: "text", value: name }), at);
    const source = KEYWORD.test(name) ? undefined : onlySource(path, scope);
    if (!source) return operation({ name: "word", word: name.toLowerCase(), args: [], sql: text, at });
    const column = { ...this.column(source, name, undefined), at };
    this.mentions.push(column);
    return column;
  }

  #subquery(expr: Subquery, scope: Scope, at: Span | undefined): Term {
    const reaching: Reaching[] = [];
    this.#open.push({ outer: scope, reaching });
    const block = this.readQuery(expr.query, scope);
    this.#open.pop();
    if (block.outputs[0]) this.meanings.set(expr, { output: block.outputs[0], fields: [] });
    const own = reaching.filter(({ start, end }) => expr.start <= start && end <= expr.end);
    const sql = written(expr, own, scope);
    const leansOnCte = sql
      .toLowerCase()
      .match(/\w+/g)
      ?.some((word) => scope.ctes.has(word));
    const args = block.outputs.map(({ term }) => term);
    const term = operation({ name: "select", args, block, sql: leansOnCte ? UNWRITABLE : sql, at });
    const columns = [...own.flatMap((name) => columnsOf(name.term)), ...term.columns];
    return { ...term, columns, key: `${term.key}[${block.filters.map(({ key }) => key).join()}]` };
  }

  #call(expr: Call, scope: Scope, at: Span | undefined): Term {
    const edits: Edit[] = [];
    const read = (part: Expr): Term => {
      const term = this.of(part, scope);
      edits.push({ start: part.start, end: part.end, text: term.sql });
      return term;
    };
    const args = [...expr.args, ...(expr.order ?? []).map((sort) => sort.expr)].map(read);
    const filter = expr.filter && read(expr.filter);
    const named = scope.windows.get(expr.over?.name ?? "");
    const specs = [named, expr.over].filter((spec) => spec !== undefined);
    const own = edits.length;
    const window = expr.over && {
      partition: specs.flatMap(({ partition }) => partition.map(read)),
      order: specs.flatMap(({ order }) =>
        order.map((sort) => ({ term: read(sort.expr), descending: sort.descending })),
      ),
    };
    if (named && expr.over) {
      const inside = edits.splice(own).filter(({ start }) => named.start <= start && start < named.end);
      edits.push({ start: expr.over.start, end: expr.over.end, text: written(named, inside, scope) });
    }
    const { name, word, distinct } = expr;
    const sql = written(expr, edits, scope);
    return canonical({ name, word, distinct, args, filter, window, block: scope.block, sql, at });
  }
}

function isWithin(scope: Scope | undefined, outer: Scope): boolean {
  return scope !== undefined && (scope === outer || isWithin(scope.parent, outer));
}

/** A node's text on one line and without comments, with other text for its parts. */
function written({ start, end }: Span, parts: readonly Edit[], { text }: Scope): string {
  const between = (from: number, to: number): string =>
    text.sql
      .slice(from, to)
      .replace(/('(?:[^']|'')*')|(?:\s|--[^\n]*|\/\*.*?\*\/)+/gs, (_, quoted?: string) => quoted ?? " ");
  let [sql, place] = ["", start];
  for (const part of parts.toSorted((a, b) => a.start - b.start)) {
    if (part.start < place) continue;
    sql += between(place, part.start) + part.text;
    place = part.end;
    if (sql.length > MAX_SQL_LENGTH) return UNWRITABLE;
  }
  return end - place > 4 * MAX_SQL_LENGTH ? UNWRITABLE : sql + between(place, end);
}
