import type { Kysely } from "kysely";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await createOwned(db, "incidents", ["id"], {
    text: ["id", "check_key", "status", "body"],
    integer: ["number"],
    optional: ["proposal_id"],
  });
  await createOwned(db, "outbox", ["id"], {
    text: ["id", "body"],
    integer: ["number", "tries"],
    optional: ["sent_at", "problem"],
  });
}
