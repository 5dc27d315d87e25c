import type { Kysely } from "kysely";
import type { Tables } from "../store/tables.js";
import type { Account } from "./accounts.js";
import { type Membership, membershipsOf } from "./members.js";
import { hashToken, hoursFromNow, newToken } from "./random-token.js";

const IDLE_HOURS = 12;
export const MAX_SESSION_HOURS = 14 * 24;
/** Noting every request would make each page a write. */
const NOTE_EVERY_HOURS = 0.1;

/** Who is signed in, and in which of their workspaces. */
export interface Visitor {
  readonly account: Account;
  readonly membership: Membership;
  readonly memberships: readonly Membership[];
}

/** Returns the token for the cookie. With no workspace, it starts in the one that the account used last. */
export async function startSession(db: Kysely<Tables>, account: Account, workspace?: string): Promise<string> {
  const [token, now] = [newToken(), hoursFromNow(0)];
  await db.deleteFrom("sessions").where("seen_at", "<", hoursFromNow(-IDLE_HOURS)).execute();
  if (workspace !== undefined) await noteLast(db, account, workspace);
  const last = db.selectFrom("accounts").select("last_workspace").where("id", "=", account.id);
  const workspace_id = (await last.executeTakeFirst())?.last_workspace ?? "";
  await db
    .insertInto("sessions")
    .values({ token: hashToken(token), account_id: account.id, workspace_id, created_at: now, seen_at: now })
    .execute();
  return token;
}

export async function findVisitor(db: Kysely<Tables>, token: string): Promise<Visitor | undefined> {
  const row = await db
    .selectFrom("sessions")
    .innerJoin("accounts", "accounts.id", "sessions.account_id")
    .select(["accounts.id", "email", "workspace_id", "last_workspace", "seen_at"])
    .where("token", "=", hashToken(token))
    .where("seen_at", ">", hoursFromNow(-IDLE_HOURS))
    .where("sessions.created_at", ">", hoursFromNow(-MAX_SESSION_HOURS))
    .executeTakeFirst();
  if (!row) return undefined;
  if (row.seen_at < hoursFromNow(-NOTE_EVERY_HOURS))
    await db
      .updateTable("sessions")
      .set({ seen_at: hoursFromNow(0) })
      .where("token", "=", hashToken(token))
      .execute();
  // Read afresh each time, so that a reviewer who is removed is out at once.
  const memberships = await membershipsOf(db, row.id);
  const among = (id: string | null) => memberships.find(({ workspace }) => workspace === id);
  const membership = among(row.workspace_id) ?? among(row.last_workspace) ?? memberships[0];
  return membership && { account: { id: row.id, email: row.email }, membership, memberships };
}

/** It takes effect only for a workspace that the account is a member of. */
export async function switchWorkspace(
  db: Kysely<Tables>,
  token: string,
  account: Account,
  workspace: string,
): Promise<void> {
  await noteLast(db, account, workspace);
  await db.updateTable("sessions").set({ workspace_id: workspace }).where("token", "=", hashToken(token)).execute();
}

async function noteLast(db: Kysely<Tables>, { id }: Account, workspace: string): Promise<void> {
  await db.updateTable("accounts").set({ last_workspace: workspace }).where("id", "=", id).execute();
}

export async function endSession(db: Kysely<Tables>, token: string): Promise<void> {
  await db.deleteFrom("sessions").where("token", "=", hashToken(token)).execute();
}
