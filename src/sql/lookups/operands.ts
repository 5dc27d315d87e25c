import { unique } from "../../core/collections.js";
import type { Names } from "../atoms/names.js";
import type { ColumnRef, Output } from "../atoms/term.js";
import type { Quoting } from "../quoting.js";
import { type Expr, operandsOf, splice } from "../syntax/tree.js";

/** An expression that is built from expressions doubles at each step, so larger ones are given up. */
const MAX_LENGTH = 1_000_000;
const MAX_BRANCHES = 200;

/** An expression that can be worked out from one row of one table. With no columns, it is a constant. */
export interface Operand {
  readonly sql: string;
  readonly columns: readonly ColumnRef[];
  readonly parts: readonly Operand[];
  /** The name of its function or operator. */
  readonly call?: string;
  /** Set for a text or a number. */
  readonly literal?: string;
}

/** Writes a query's expressions in terms of base tables. Each has one form for each branch of a UNION, or none. */
export class Operands {
  readonly #names: Names;
  readonly #quote: Quoting;
  readonly #known = new Map<Expr, readonly Operand[]>();

  constructor(names: Names, quote: Quoting) {
    this.#names = names;
    this.#quote = quote;
  }

  of(expr: Expr): readonly Operand[] {
    const forms = this.#known.get(expr) ?? this.#forms(expr);
    this.#known.set(expr, forms);
    return forms;
  }

  ofOutput({ branches, expr, term }: Output): readonly Operand[] {
    if (branches) {
      const forms = branches.map((branch) => this.ofOutput(branch));
      return forms.some(({ length }) => length === 0) || forms.flat().length > MAX_BRANCHES ? [] : forms.flat();
    }
    if (expr) return this.of(expr).map((form) => (form.call ? { ...form, sql: `(${form.sql})` } : form));
    if (term.kind === "column") return [{ sql: this.#quote.name(term.column), columns: [term], parts: [] }];
    if (term.kind === "value") return [{ sql: term.sql, literal: term.value, columns: [], parts: [] }];
    return term.name === "word" ? [{ sql: term.sql, columns: [], parts: [] }] : [];
  }

  /** The forms of an expression that the query does not have, from those of its parts. */
  combine(call: string, exprs: readonly Expr[], write: (parts: readonly string[]) => string): Operand[] {
    const forms = exprs.map((expr) => this.of(expr));
    const length = forms.reduce((most, own) => Math.max(most, own.length), 1);
    const branches = Array.from({ length }, (_, branch) => forms.flatMap((own) => own[branch] ?? own[0] ?? []));
    const size = branches.flat().reduce((sum, { sql }) => sum + sql.length, 0);
    if (size > MAX_LENGTH || forms.some((own) => own.length === 0)) return [];
    const all = branches.map((parts) => {
      const columns = unique(parts.flatMap((part) => part.columns));
      return { call, parts, columns, sql: write(parts.map(({ sql }) => sql)) };
    });
    return all.every(({ columns }) => columns.every(({ table }) => table === columns[0]?.table)) ? all : [];
  }

  #forms(expr: Expr): readonly Operand[] {
    const text = this.#names.text.slice(expr.start, expr.end);
    if (expr.kind === "constant") {
      const isLiteral = expr.type === "text" || expr.type === "number";
      return [{ sql: text, columns: [], parts: [], ...(isLiteral && { literal: expr.value }) }];
    }
    if (expr.kind === "call") {
      const parts = operandsOf(expr);
      const edits = (sqls: readonly string[]) =>
        parts.map(({ start, end }, i) => ({ start: start - expr.start, end: end - expr.start, text: sqls[i] ?? "" }));
      return this.combine(expr.name, parts, (sqls) => splice(text, edits(sqls)));
    }
    const meaning = expr.kind === "name" ? this.#names.meanings.get(expr) : undefined;
    const inside = (sql: string, field: string): string => `(${sql}).${this.#quote.name(field)}`;
    if (!meaning) return [];
    return this.ofOutput(meaning.output).map((form) => ({ ...form, sql: meaning.fields.reduce(inside, form.sql) }));
  }
}

/** The operand and all below it. */
export function within(operand: Operand): Operand[] {
  const found = new Set([operand]);
  for (const { parts } of found) for (const part of parts) found.add(part);
  return [...found];
}
