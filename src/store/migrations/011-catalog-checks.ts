import type { Kysely } from "kysely";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await createOwned(db, "catalog_checks", ["table_name"], { text: ["table_name", "checked_at", "body"] });
}
