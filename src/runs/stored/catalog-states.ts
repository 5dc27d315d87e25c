import { deflateSync, inflateSync } from "node:zlib";
import type { Catalog } from "../../catalog/catalog.js";
import { hashText } from "../../core/fingerprint.js";
import type { Store } from "../../store/store.js";

/** The catalog as each run read it. Runs that read the same one share it. */
export class CatalogStates {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Gives its id, which depends on its content alone. */
  async save(catalog: Catalog): Promise<string> {
    const { db, workspaceId: workspace_id } = this.#store;
    const json = JSON.stringify(catalog);
    const id = hashText(json);
    if (await this.#row(id).select("id").executeTakeFirst()) return id;
    await db
      .insertInto("catalog_states")
      .values({ workspace_id, id, packed: deflateSync(json).toString("base64") })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return id;
  }

  /** Undefined for a run that was made elsewhere, or before catalogs were kept. */
  async load(id: string | null): Promise<Catalog | undefined> {
    const row = await this.#row(id ?? "")
      .select("packed")
      .executeTakeFirst();
    return row && JSON.parse(inflateSync(Buffer.from(row.packed, "base64")).toString());
  }

  #row(id: string) {
    const { db, workspaceId: workspace_id } = this.#store;
    return db.selectFrom("catalog_states").where((row) => row.and({ workspace_id, id }));
  }
}
