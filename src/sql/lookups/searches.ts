import { findNamed, findTable } from "../../core/names.js";
import { typeFamily } from "../../core/schema.js";
import type { Known } from "../atoms/blocks.js";
import type { ColumnRef } from "../atoms/term.js";
import { DIALECTS } from "../dialects/index.js";
import { type Operand, within } from "./operands.js";

/** In such a column 0 is a code like any other. Elsewhere it is an amount. */
const CODE = /(^|_)(id|code|status|state|type|kind)$/i;

export const AGGREGATES = ["sum", "avg", "min", "max", "count"];
const CHOICES = ["case", "case of", "if", "iif"];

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
  readonly #known: Known;

  constructor(known: Known) {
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
    const isKey = (side: Operand): boolean =>
      !side.columns.some((own) => this.#isTime(own)) && !calls(side, AGGREGATES);
    const inOneTable = left[0]?.columns[0]?.table === right[0]?.columns[0]?.table;
    if (!column || inOneTable || ![...left, ...right].every(isKey)) return [];
    const finds = left.flatMap((a) =>
      right.map((b) => this.#select(a, `${enclosed(a)} IN (${this.#select(b, undefined, enclosed(b))})`)),
    );
    // That an empty table matches nothing is an answer.
    const given = [left, right].flatMap((side) => this.any(side)[0]?.finds[0] ?? []);
    return [{ kind: "join", column, finds, given }];
  }

  any(forms: readonly Operand[]): Search[] {
    const column = forms[0]?.columns[0];
    if (!column || forms.some((form) => calls(form, CHOICES))) return [];
    const finds = forms.map((form) => this.#select(form, `${enclosed(form)} IS NOT NULL`));
    return [{ kind: "any", column, finds, given: [] }];
  }

  /** Whether it asks for something that is as real with no row as with one, or compares no constant. */
  #needsNoRow(test: Operand): boolean {
    const [subject, ...others] = sides(test).filter(readsColumn);
    const constants = sides(test)
      .filter((side) => !readsColumn(side))
      .flatMap(literalsIn);
    if (!subject) return false;
    if (others.length > 0 || constants.length === 0 || subject.call === "row") return true;
    // A label that the query gives itself rests on the conditions that choose it, which have searches of their own.
    if (calls(subject, CHOICES) && constants.every((value) => literalsIn(subject).includes(value))) return true;
    const isNothing = (value: string): boolean =>
      value === "" || (value === "0" && !CODE.test(test.columns[0]?.column ?? ""));
    return test.call !== ">" && constants.every(isNothing);
  }

  #finds(form: Operand): string[] {
    const found = [this.#select(form, enclosed(form))];
    const [subject, constant] = sides(form).toSorted((a, b) => Number(readsColumn(b)) - Number(readsColumn(a)));
    if (form.call !== "=" || !subject || !constant || calls(constant, ["any", "some", "all"])) return found;
    const [own, wanted] = [subject, constant].map(enclosed);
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
      const [listed, used] = [enclosed(code), enclosed(user)];
      const finds = [
        this.#select(user, `${used} IN (${this.#select(code, enclosed(test), listed)})`),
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

  #select({ columns: [column] }: Operand, where: string | undefined, items = "1"): string {
    const from = column ? ` FROM ${DIALECTS[this.#known.dialect].quote.table(column.table)}` : "";
    return `SELECT ${items}${from}${where ? ` WHERE ${where}` : ""}`;
  }
}

function enclosed({ sql }: Operand): string {
  return `(${sql})`;
}

/** Those of `POSITION(a IN b) > 0` are a and b. */
function sides({ call, parts }: Operand): readonly Operand[] {
  const [position] = call === ">" ? parts : [];
  return (
    (position?.call === "position" && position.parts[0]?.call === "in" ? position.parts[0] : position)?.parts ?? parts
  );
}

function readsColumn({ columns }: Operand): boolean {
  return columns.length > 0;
}

function literalsIn(operand: Operand): string[] {
  return within(operand).flatMap(({ literal }) => literal ?? []);
}

function calls(operand: Operand, names: readonly string[]): boolean {
  return within(operand).some(({ call = "" }) => names.includes(call));
}
