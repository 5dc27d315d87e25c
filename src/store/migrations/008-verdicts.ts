import { type Kysely, sql } from "../kysely.js";

export async function up(db: Kysely<unknown>): Promise<void> {
  // A stored tolerance was a share of the expected number, and stays one.
  for (const [table, owner] of [
    ["run_questions", "run_id"],
    ["suite_questions", "suite_id"],
  ] as const) {
    const { rows } = await sql<{ workspace_id: string; owner: string; id: string; body: string }>`
      SELECT workspace_id, ${sql.ref(owner)} AS owner, id, body FROM ${sql.table(table)}
      WHERE body LIKE '%"tolerance":%' AND body NOT LIKE '%"tolerance":null%'`.execute(db);
    for (const row of rows) {
      const question = JSON.parse(row.body);
      const body = JSON.stringify({ ...question, tolerance: { relative: question.tolerance } });
      await sql`
        UPDATE ${sql.table(table)} SET body = ${body}
        WHERE workspace_id = ${row.workspace_id} AND ${sql.ref(owner)} = ${row.owner} AND id = ${row.id}`.execute(db);
    }
  }
  // Digests are made again from the attempts, with rates that count only what was checked.
  await sql`DELETE FROM run_digests`.execute(db);
}
