import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import { createOwned, required } from "./workspace-table.js";

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey().notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("accounts")
    .addColumn("id", "text", key)
    .addColumn("email", "text", (column) => column.notNull().unique())
    .addColumn("password", "text")
    .addColumn("created_at", "text", required)
    .execute();
  await db.schema
    .createTable("sessions")
    .addColumn("token", "text", key)
    .addColumn("account_id", "text", (column) => column.notNull().references("accounts.id").onDelete("cascade"))
    .addColumn("workspace_id", "text", required)
    .addColumn("created_at", "text", required)
    .addColumn("seen_at", "text", required)
    .execute();
  await db.schema.alterTable("workspaces").addColumn("name", "text").execute();
  await db.schema.alterTable("workspaces").addColumn("connections", "text").execute();
  await createOwned(db, "members", ["account_id"], { text: ["account_id", "role"] });
  await createOwned(db, "invitations", ["token"], { text: ["token", "role", "expires_at"] });
  await createOwned(db, "suites", ["id"], { text: ["id", "name"], integer: ["number"] });
  await createOwned(db, "suite_questions", ["suite_id", "id"], {
    text: ["suite_id", "id", "body"],
    integer: ["position"],
  });
  await createOwned(db, "jobs", ["id"], {
    text: ["id", "lane", "status", "actor", "task", "created_at", "turn_at"],
    integer: ["number", "done", "total", "starts"],
    optional: ["run_id", "outcome"],
  });
  await createOwned(db, "run_digests", ["run_id"], { text: ["run_id", "body"] });
  await createOwned(db, "run_results", ["run_id", "position"], {
    text: ["run_id", "question_id", "question_key", "verdict", "fault", "body"],
    integer: ["position", "run_number"],
  });

  const indexes: [table: string, name: string, columns: string[]][] = [
    ["runs", "number", ["workspace_id", "number"]],
    ["members", "account", ["account_id"]],
    ["jobs", "status", ["status"]],
    ["jobs", "number", ["workspace_id", "number"]],
    ["suite_questions", "position", ["workspace_id", "suite_id", "position"]],
    ["run_results", "id", ["workspace_id", "run_id", "question_id"]],
    ["run_results", "verdict", ["workspace_id", "run_id", "verdict", "position"]],
    ["run_results", "fault", ["workspace_id", "run_id", "fault", "position"]],
    ["run_results", "question", ["workspace_id", "question_key", "run_number"]],
  ];
  for (const [table, name, columns] of indexes)
    await db.schema.createIndex(`${table}_by_${name}`).on(table).columns(columns).execute();
}
