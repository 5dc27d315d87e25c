import type { Kysely } from "kysely";
import type { Tables } from "../tables.js";
import { required } from "./workspace-table.js";

export async function up(untyped: Kysely<unknown>): Promise<void> {
  const { schema } = untyped;
  await schema
    .createTable("sent_forms")
    .addColumn("key", "text", (column) => column.primaryKey().notNull())
    .addColumn("answer", "text", required)
    .addColumn("created_at", "text", required)
    .execute();
  await schema.createIndex("sent_forms_by_age").on("sent_forms").column("created_at").execute();
  // Which workspaces are the sample is in their encrypted settings, so a server fills this in when it starts.
  await schema.alterTable("workspaces").addColumn("sample", "integer").execute();
  await schema.alterTable("accounts").addColumn("last_workspace", "text").execute();
  await (untyped as Kysely<Tables>)
    .updateTable("accounts")
    .set((row) => ({
      last_workspace: row.fn.coalesce(
        row
          .selectFrom("sessions")
          .select("workspace_id")
          .whereRef("account_id", "=", "accounts.id")
          .where("workspace_id", "!=", "")
          .orderBy("seen_at", "desc")
          .limit(1),
        row
          .selectFrom("members")
          .select("workspace_id")
          .whereRef("account_id", "=", "accounts.id")
          .where("role", "=", "reviewer")
          .limit(1),
      ),
    }))
    .execute();
}
