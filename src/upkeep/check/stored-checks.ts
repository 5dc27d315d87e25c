import { chunks } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { sql } from "../../store/kysely.js";
import type { Store } from "../../store/store.js";
import type { Span } from "./sentences.js";

/** What the last check found of one statement. It holds no value from the warehouse, and none of the catalog's words. */
export interface CheckedStatement {
  /** The same for as long as its words and its place are. */
  readonly key: string;
  readonly kind: string;
  readonly column: string | null;
  readonly term: string | null;
  /** Where it stood in the text with that {@link textDigest}, or what a declared key says. */
  readonly words: (Span & { readonly text: string }) | string;
  /** `sampled`: it held in a sample, which proves nothing. `set-aside`: it is stale, and a reviewer has said to leave it. */
  readonly result: "true" | "sampled" | "stale" | "set-aside" | "unchecked";
  /** Why it is unchecked. */
  readonly why: string | null;
  /** When all of the table's rows last bore it out. */
  readonly trueAt: string | null;
  readonly proposal: string | null;
}

export interface TableCheck {
  readonly table: string;
  readonly checkedAt: string;
  readonly statements: readonly CheckedStatement[];
  /** The {@link textDigest} of each text that was read, by which a later change to it is known. */
  readonly texts: readonly { readonly column: string | null; readonly term: string | null; readonly digest: string }[];
  /** The sentences that state nothing which the data can show. */
  readonly silent: number;
  /** The table, or those of its columns, that the warehouse lacks. */
  readonly missing: readonly string[];
}

export function textDigest(text: string): string {
  return fingerprint(text).slice(0, 12);
}

/** The last check of each table. */
export class StoredChecks {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async list(tables?: readonly string[]): Promise<TableCheck[]> {
    const parts = tables ? chunks(tables, 500) : [undefined];
    const rows = await Promise.all(parts.map((table_name) => this.#store.rows("catalog_checks", { table_name })));
    return rows.flat().map((row) => ({ table: row.table_name, checkedAt: row.checked_at, ...JSON.parse(row.body) }));
  }

  /** When each table was checked, and whether a statement of it has a proposal, as each stale one does. */
  async summary(): Promise<{ table: string; checkedAt: string; hasProposals: boolean }[]> {
    const has = sql<number>`CASE WHEN body LIKE ${'%"proposal":"%'} THEN 1 ELSE 0 END`;
    const rows = await this.#store
      .select("catalog_checks")
      .select(["table_name", "checked_at", has.as("has")])
      .execute();
    return rows.map((row) => ({ table: row.table_name, checkedAt: row.checked_at, hasProposals: Number(row.has) > 0 }));
  }

  /** `gone` are tables that have left the catalog. */
  save(checks: readonly TableCheck[], gone: readonly string[]): Promise<void> {
    const rows = checks.map(({ table, checkedAt, ...body }) => ({
      table_name: table,
      checked_at: checkedAt,
      body: JSON.stringify(body),
    }));
    return this.#store.transaction(async (store) => {
      for (const table_name of chunks(gone, 500)) await store.delete("catalog_checks", { table_name });
      await store.insert("catalog_checks", rows, { replace: ["table_name"] });
    });
  }
}
