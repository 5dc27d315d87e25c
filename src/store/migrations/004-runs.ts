import { type Kysely, sql } from "../kysely.js";
import { createOwned } from "./workspace-table.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("runs").addColumn("milliseconds", "integer").execute();
  await createOwned(db, "latest_answers", ["key"], { text: ["key", "run_id", "question_id"] });
  await createOwned(db, "catalog_states", ["id"], { text: ["id", "packed"] });
  // Digests are made again from the attempts, now with their rates and costs.
  await sql`DELETE FROM run_digests`.execute(db);
}
