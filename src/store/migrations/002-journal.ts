import { type Kysely, sql } from "../kysely.js";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("proposals").addColumn("journal", "text").execute();
  await db.schema.alterTable("catalog_history").addColumn("old_fact", "text").execute();
  await createOwned(db, "leases", ["name"], { text: ["name", "token", "host", "expires_at"], integer: ["pid"] });
  await createOwned(db, "audit", ["number"], {
    text: ["created_at", "actor", "action", "subject", "detail"],
    integer: ["number"],
  });
  // Decisions made before there was an audit log.
  await sql`
    INSERT INTO audit (workspace_id, number, created_at, actor, action, subject, detail)
    SELECT workspace_id, number, decided_at, decided_by,
      CASE WHEN status IN ('applied', 'rejected') THEN status ELSE 'approved' END, id, COALESCE(reason, '')
    FROM proposals WHERE decided_by IS NOT NULL AND decided_at IS NOT NULL`.execute(db);
}
