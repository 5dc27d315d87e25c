import type { Kysely } from "kysely";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await createOwned(db, "catalog_nodes", ["urn"], { text: ["urn", "body"] });
  await createOwned(db, "impacts", ["id"], { text: ["id", "created_at", "summary", "body"], integer: ["number"] });
}
