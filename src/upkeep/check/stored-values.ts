import type { StoredValue, ValuesClaim } from "../../claims/kinds/values.js";
import { listedValues } from "../../claims/listed-values.js";
import { has, hasValue, sameValue } from "../../claims/text.js";
import { findNamed, targetName } from "../../core/names.js";
import { type TableSchema, typeFamily } from "../../core/schema.js";
import { plainText, stems } from "../../core/words.js";
import { isListable, toLiteral } from "../../referee/evidence/probes.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Literal } from "../../sql/quoting.js";
import type { Survey, Unread } from "../survey.js";
import { listsOf, type ValueList } from "./value-lists.js";

/** With more than this, a column holds names or measures, which no text lists. */
const MOST_VALUES = 200;
/** A code that was renamed keeps about the rows that it had. */
const SAME_SIZE = 0.25;

/** What the catalog and the approved claims knew of a column's values. */
export interface KnownValues {
  readonly description: string;
  readonly claim: ValuesClaim | undefined;
}

/** The value that has taken the place of one that no row has. */
export interface Successor {
  readonly value: StoredValue;
  /** Otherwise all that points to it is that it came as the other went. */
  readonly isSure: boolean;
}

/** Each column's distinct values, read once for all the texts that speak of them. */
export class StoredValues {
  readonly #survey: Survey;
  readonly #known: (ref: ColumnRef) => KnownValues;
  readonly #read = new Map<string, Promise<StoredValue[] | Unread | "many">>();

  constructor(survey: Survey, known: (ref: ColumnRef) => KnownValues) {
    this.#survey = survey;
    this.#known = known;
  }

  /** What to group a column of `t` by, so that values which differ only in case stay apart. */
  exact({ columns }: TableSchema, column: string): string {
    const [name, { results }] = [`t.${this.#survey.quote.name(column)}`, DIALECTS[this.#survey.dialect]];
    const isText = typeFamily(findNamed(columns, column)?.type ?? "") === "text";
    return isText && results.hashBytes ? `${name}, ${results.hashBytes(name)}` : name;
  }

  /** The commonest first, without NULL and the empty text. */
  of(table: TableSchema, column: string, from: string): Promise<StoredValue[] | Unread | "many"> {
    const key = `${from} ${targetName({ table: table.name, column })}`;
    const read = this.#read.get(key) ?? this.#probe(table, column, from);
    this.#read.set(key, read);
    return read;
  }

  /** Whether rows had the value when a claim on the column was drafted. */
  wasStored(ref: ColumnRef, value: Literal): boolean {
    return has(this.#known(ref).claim?.stored ?? [], value);
  }

  successor(ref: ColumnRef, gone: Literal, stored: readonly StoredValue[]): Successor | undefined {
    const { description, claim } = this.#known(ref);
    const only = (values: readonly StoredValue[]): StoredValue | undefined =>
      values.length === 1 ? values[0] : undefined;
    const meaning = stems(
      listedValues(description).find((own) => own.meaning && sameValue(own, gone))?.meaning ?? "",
    ).join();
    const fresh = stored.filter((own) => (claim ? !has(claim.stored, own) : !hasValue(description, own)));
    const named =
      only(stored.filter(({ type, value }) => type === "text" && plainText(value) === plainText(gone.value))) ??
      only(fresh.filter(({ value }) => meaning !== "" && stems(value).join() === meaning));
    if (named) return { value: named, isSure: true };
    const sole = only(fresh);
    const was = claim?.stored.find((own) => sameValue(own, gone));
    if (!claim || !was || claim.stored.length < claim.distinct) {
      const isLeftOver = ({ items, isClosed }: ValueList): boolean =>
        (isClosed || items.length > 2) &&
        items.every(({ type }) => type === gone.type) &&
        has(items, gone) &&
        items.every((item) => sameValue(item, gone) || has(stored, item));
      return sole && listsOf(description).some(isLeftOver) ? { value: sole, isSure: false } : undefined;
    }
    const isAlike = (a: StoredValue, b: StoredValue): boolean => Math.abs(a.rows - b.rows) <= b.rows * SAME_SIZE;
    const went = claim.stored.filter((own) => !has(stored, own));
    const alike = only(fresh.filter((own) => isAlike(own, was)));
    if (alike && only(went.filter((own) => isAlike(alike, own)))) return { value: alike, isSure: true };
    return sole && only(went) && { value: sole, isSure: false };
  }

  async #probe(table: TableSchema, column: string, from: string): Promise<StoredValue[] | Unread | "many"> {
    const name = `t.${this.#survey.quote.name(column)}`;
    const rows = await this.#survey.values(
      [{ table: table.name, column }],
      `SELECT ${name}, COUNT(*) FROM ${from} t WHERE ${name} IS NOT NULL GROUP BY ${this.exact(table, column)} ORDER BY 2 DESC, 1 LIMIT ${MOST_VALUES + 1}`,
    );
    if ("problem" in rows) return rows;
    const isPadded = /^(bpchar|char(acter)?\b(?! varying))/i.test(findNamed(table.columns, column)?.type ?? "");
    const stored = rows.flatMap(([cell = null, count]): StoredValue | [] => {
      const literal = toLiteral(isPadded && typeof cell === "string" ? cell.trimEnd() : cell);
      return literal?.value.trim() ? { ...literal, rows: Number(count) } : [];
    });
    return rows.length > MOST_VALUES || !stored.every(isListable) ? "many" : stored;
  }
}
