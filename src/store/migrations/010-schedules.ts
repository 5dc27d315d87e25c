import type { Kysely } from "kysely";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await createOwned(db, "schedules", ["id"], {
    text: ["id", "created_at", "body"],
    integer: ["number"],
    optional: ["next_at", "skipped_at", "last", "digest", "known", "round", "held"],
  });
}
