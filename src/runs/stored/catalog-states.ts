import { deflateSync, inflateSync } from "node:zlib";
import type { Catalog } from "../../catalog/catalog.js";
import { hashText } from "../../core/fingerprint.js";
import type { Store } from "../../store/store.js";

/** Keeps the catalog as a run read it. The id depends on its content alone, so runs that read the same one share it. */
export async function saveCatalogState(store: Store, catalog: Catalog): Promise<string> {
  const json = JSON.stringify(catalog);
  const id = hashText(json);
  if ((await store.count("catalog_states", { id })) === 0)
    await store.insert("catalog_states", [{ id, packed: deflateSync(json).toString("base64") }], "skip");
  return id;
}

/** Undefined for a run that was made elsewhere, or before catalogs were kept. */
export async function loadCatalogState(store: Store, id: string | null): Promise<Catalog | undefined> {
  const [row] = await store.rows("catalog_states", { id: id ?? [] });
  return row && JSON.parse(inflateSync(Buffer.from(row.packed, "base64")).toString());
}
