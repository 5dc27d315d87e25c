import type { Kysely } from "kysely";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await createOwned(db, "files", ["path", "part"], { text: ["path", "bytes"], integer: ["part"] });
  await createOwned(db, "run_claims", ["run_id", "part"], { text: ["run_id", "holder"], integer: ["part", "done"] });
  await createOwned(db, "api_tokens", ["id"], { text: ["id", "token", "account_id", "name", "scopes", "created_at"] });
  await db.schema.createIndex("api_tokens_by_token").on("api_tokens").column("token").unique().execute();
}
