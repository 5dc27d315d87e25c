import type { Change } from "../catalog/facts.js";
import { newId } from "../core/fingerprint.js";
import type { Store } from "../store/store.js";
import type { Proposal, Subject } from "./proposal.js";

/** A draft that a reviewer turned down, and why. */
export interface Rejection {
  readonly id: string;
  readonly subject: Subject;
  readonly proposal: string;
  readonly changes: readonly Change[];
  readonly reason: string;
  readonly actor: string;
}

export async function remember(store: Store, proposal: Proposal, reason: string, actor: string): Promise<void> {
  const { rule, table, column, term } = proposal.gap;
  const id = newId("m");
  const subject = { rule, table, column, term };
  const rejection: Rejection = { id, subject, proposal: proposal.id, changes: proposal.changes, reason, actor };
  await store.db
    .insertInto("memory")
    .values({
      workspace_id: store.workspaceId,
      id,
      number: await store.takeNumbers(1),
      created_at: new Date().toISOString(),
      rule,
      table_name: table,
      column_name: column ?? "",
      body: JSON.stringify(rejection),
    })
    .execute();
}

/** The rejections for this rule and target, newest first. */
export async function recall({ db, workspaceId }: Store, { rule, table, column, term }: Subject): Promise<Rejection[]> {
  const rows = await db
    .selectFrom("memory")
    .select("body")
    .where((row) => row.and({ workspace_id: workspaceId, rule, table_name: table, column_name: column ?? "" }))
    .orderBy("number", "desc")
    .execute();
  return rows
    .map(({ body }): Rejection => JSON.parse(body))
    .filter(({ subject }) => subject.term?.toLowerCase() === term?.toLowerCase());
}
