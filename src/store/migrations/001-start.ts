import type { Kysely } from "kysely";
import { createOwned, required } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("workspaces")
    .addColumn("id", "text", (column) => column.primaryKey().notNull())
    .addColumn("created_at", "text", required)
    .addColumn("next_number", "integer", required)
    .execute();

  const fact = ["kind", "table_name", "column_name", "name"];
  await createOwned(db, "catalog_facts", fact, {
    text: [...fact, "value", "source"],
    integer: ["position"],
    optional: ["base"],
  });
  await createOwned(db, "catalog_history", ["number"], {
    text: [...fact, "source", "actor", "created_at"],
    integer: ["number"],
    optional: ["old_value", "new_value", "reference"],
  });
  await createOwned(db, "datahub_writes", ["urn", "field"], { text: ["urn", "field", "body"] });
  await createOwned(db, "runs", ["id"], {
    text: ["id", "created_at", "status", "body"],
    integer: ["number"],
    optional: ["note"],
  });
  await createOwned(db, "run_questions", ["run_id", "id"], { text: ["run_id", "id", "body"], integer: ["position"] });
  await createOwned(db, "attempts", ["run_id", "question_id", "repeat"], {
    text: ["run_id", "question_id", "verdict", "body"],
    integer: ["repeat"],
  });
  await createOwned(db, "contexts", ["id"], { text: ["id", "text"] });
  await createOwned(db, "proposals", ["id"], {
    text: ["id", "created_at", "status", "digest", "body"],
    integer: ["number"],
    optional: ["decided_by", "decided_at", "reason", "proof", "proof_note"],
  });
  await createOwned(db, "memory", ["id"], {
    text: ["id", "created_at", "rule", "table_name", "column_name", "body"],
    integer: ["number"],
  });
}
