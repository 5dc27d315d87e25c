import { chunks } from "../../core/collections.js";
import type { Store } from "../../store/store.js";
import { fromRow, KEY_COLUMNS, ROWS_AT_ONCE, toRow } from "../embedded/fact-rows.js";
import { factId } from "../facts.js";
import type { Sources } from "./sources.js";

/** By {@link factId}. */
export async function loadSources({ db, workspaceId }: Store): Promise<Map<string, Sources>> {
  const rows = await db.selectFrom("catalog_sources").selectAll().where("workspace_id", "=", workspaceId).execute();
  return new Map(rows.map((row) => [factId(fromRow(row)), { ...fromRow(row), ...JSON.parse(row.body) }]));
}

/** Call it inside a transaction. */
export async function saveSources({ db, workspaceId: workspace_id }: Store, all: readonly Sources[]): Promise<void> {
  const rows = all.map(({ said, exported, ...key }) => ({
    workspace_id,
    ...toRow(key),
    body: JSON.stringify({ said, exported }),
  }));
  for (const part of chunks(rows, ROWS_AT_ONCE))
    await db
      .insertInto("catalog_sources")
      .values(part)
      .onConflict((conflict) =>
        conflict.columns(KEY_COLUMNS).doUpdateSet((row) => ({ body: row.ref("excluded.body") })),
      )
      .execute();
}
