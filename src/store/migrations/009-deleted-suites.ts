import { type Kysely, sql } from "../kysely.js";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await createOwned(db, "deleted_suites", ["id"], {
    text: ["id", "created_at", "from_suite", "title", "body"],
    integer: ["number"],
  });
  // Overviews are made again from the attempts, now with what was not asked and with held-out questions apart.
  await sql`DELETE FROM run_digests`.execute(db);
}
