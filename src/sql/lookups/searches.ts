import { findNamed, findTable } from "../../core/names.js";
import { type Dialect, typeFamily } from "../../core/schema.js";
import type { Parser } from "../parser.js";
import type { ColumnRef } from "../resolve.js";
import { at, bodyOf, kindOf, type Node, nodesIn } from "../tree.js";
import type { Operand } from "./operands.js";
import { childrenOf, everyNode, type Known } from "./spell-out.js";

/** In such a column 0 is a code like any other. Elsewhere it is an amount. */
const CODE = /(^|_)(id|code|status|state|type|kind)$/i;

/** The parser writes this operator back as a function that not every engine has. */
const REGEXP: Readonly<Record<Dialect, string>> = { duckdb: "~", postgres: "~", mysql: "REGEXP", sqlite: "REGEXP" };

export const AGGREGATES = ["sum", "avg", "min", "max", "count"];

/** Queries that show whether the data has what a condition looks for. They select no cell. */
export interface Search {
  /** What is looked for: a constant, a key of another table, or anything but NULL. */
  readonly kind: "value" | "join" | "any";
  readonly column: ColumnRef;
  /** It is missing if none of these has a row, and each of `given` has one. */
  readonly finds: readonly string[];
  readonly given: readonly string[];
}

export type Pair = readonly [readonly Operand[], readonly Operand[]];

export class Searches {
  readonly #parser: Parser;
  readonly #known: Known;

  constructor(parser: Parser, known: Known) {
    this.#parser = parser;
    this.#known = known;
  }

  /** For a condition on constants, in each of its forms. `joins` are the query's, which may carry it to another table. */
  value(forms: readonly Operand[], joins: readonly Pair[]): Search[] {
    const column = forms.flatMap(({ columns }) => columns)[0];
    if (!column || forms.some((form) => this.#needsNoRow(form))) return [];
    const finds = forms.flatMap((form) => this.#finds(form));
    const carried = forms.length > 1 ? [] : forms.flatMap((form) => this.#throughJoins(form, joins));
    return [{ kind: "value", column, finds, given: [] }, ...carried];
  }

  join([left, right]: Pair): Search[] {
    const column = [...left, ...right].flatMap(({ columns }) => columns)[0];
    const isKey = ({ node, columns }: Operand): boolean =>
      !columns.some((own) => this.#isTime(own)) && !everyNode(node).some((part) => AGGREGATES.includes(kindOf(part)));
    const inOneTable = left[0]?.columns[0]?.table === right[0]?.columns[0]?.table;
    if (!column || inOneTable || ![...left, ...right].every(isKey)) return [];
    const finds = left.flatMap((a) =>
      right.map((b) => this.#select(a, `${this.#sql(a)} IN (${this.#select(b, undefined, this.#sql(b))})`)),
    );
    // That an empty table matches nothing is an answer.
    const given = [left, right].flatMap((side) => this.any(side)[0]?.finds[0] ?? []);
    return [{ kind: "join", column, finds, given }];
  }

  any(forms: readonly Operand[]): Search[] {
    const column = forms[0]?.columns[0];
    if (!column || forms.some(({ node }) => chooses(node))) return [];
    const finds = forms.map((form) => this.#select(form, `${this.#sql(form)} IS NOT NULL`));
    return [{ kind: "any", column, finds, given: [] }];
  }

  /** Whether it asks for something that is as real with no row as with one, or compares no constant. */
  #needsNoRow({ node, columns }: Operand): boolean {
    const [subject, ...others] = sides(node).filter(readsColumn);
    const constants = sides(node)
      .filter((side) => !readsColumn(side))
      .flatMap(literalsIn);
    if (!subject) return false;
    if (others.length > 0 || constants.length === 0 || kindOf(subject) === "tuple") return true;
    // A label that the query gives itself rests on the conditions that choose it, which have searches of their own.
    if (chooses(subject) && constants.every((value) => literalsIn(subject).includes(value))) return true;
    const isNothing = (value: string): boolean =>
      value === "" || (value === "0" && !CODE.test(columns[0]?.column ?? ""));
    return kindOf(node) !== "gt" && constants.every(isNothing);
  }

  #finds(form: Operand): string[] {
    const found = [this.#select(form, this.#sql(form))];
    const [subject, constant] = sides(form.node).toSorted((a, b) => Number(readsColumn(b)) - Number(readsColumn(a)));
    if (kindOf(form.node) !== "eq" || !subject || !constant) return found;
    const [own, wanted] = [subject, constant].map((node) => this.#sql({ node }));
    const range = (condition: string): string =>
      `SELECT 1 FROM (${this.#select(form, undefined, `MIN(${own}) AS lowest, MAX(${own}) AS highest`)}) r WHERE ${condition}`;
    const [value = ""] = literalsIn(constant);
    // A flag that no row has set, and a quiet day between busy ones, are still there to be asked about.
    if (value === "1") return [...found, range("lowest = 0 AND highest = 0")];
    if (/^\d{4}-\d\d/.test(value) || form.columns.every((column) => this.#isTime(column)))
      return [...found, range(`lowest < ${wanted} AND highest > ${wanted}`)];
    return found;
  }

  /** The rows that it picks from a list of codes are used by nothing, while codes are in use that the list lacks. */
  #throughJoins(test: Operand, joins: readonly Pair[]): Search[] {
    const directed = joins.flatMap(([a, b]): Pair[] => [
      [a, b],
      [b, a],
    ]);
    return directed.flatMap(([[code, ...more], [user, ...others]]): Search[] => {
      const column = user?.columns[0];
      if (!code || !column || more.length + others.length > 0 || code.columns[0]?.table !== test.columns[0]?.table)
        return [];
      const [listed, used] = [this.#sql(code), this.#sql(user)];
      const finds = [
        this.#select(user, `${used} IN (${this.#select(code, this.#sql(test), listed)})`),
        `${this.#select(code, `${listed} IS NOT NULL`)} GROUP BY ${listed} HAVING COUNT(*) > 1`,
      ];
      const keys = (side: Operand, sql: string): string => this.#select(side, `${sql} IS NOT NULL`, `${sql} AS k`);
      const strays = `SELECT 1 FROM (${keys(user, used)}) a LEFT JOIN (${keys(code, listed)}) b ON a.k = b.k WHERE b.k IS NULL`;
      return [{ kind: "join", column, finds, given: [strays] }];
    });
  }

  #isTime({ table, column }: ColumnRef): boolean {
    return typeFamily(findNamed(findTable(this.#known.tables, table)?.columns ?? [], column)?.type ?? "") === "time";
  }

  #sql({ node }: Pick<Operand, "node">): string {
    const { dialect, write } = this.#parser;
    const [text, pattern] = [at(node, "regexp_like", "this"), at(node, "regexp_like", "pattern")];
    return text && pattern ? `(${write(text)} ${REGEXP[dialect]} ${write(pattern)})` : `(${write(node)})`;
  }

  #select({ columns: [column] }: Operand, where: string | undefined, items = "1"): string {
    return `SELECT ${items}${column ? ` FROM ${this.#parser.quote.table(column.table)}` : ""}${where ? ` WHERE ${where}` : ""}`;
  }
}

function sides(test: Node): Node[] {
  return childrenOf(at(test, "gt", "left", "str_position") ?? bodyOf(test));
}

function readsColumn(node: Node): boolean {
  return everyNode(node).some((part) => kindOf(part) === "column");
}

function literalsIn(node: Node): string[] {
  return everyNode(node).flatMap((part) => nodesIn(part.literal).map(({ value }) => String(value)));
}

function chooses(node: Node): boolean {
  return everyNode(node).some((part) => ["case", "if_func"].includes(kindOf(part)));
}
