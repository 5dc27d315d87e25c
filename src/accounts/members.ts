import type { Kysely } from "kysely";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import type { Account } from "./accounts.js";
import { hashToken, hoursFromNow, newToken } from "./tokens.js";

/** A reviewer reads everything and decides on proposals. An owner also starts runs, and keeps the suites and settings. */
export type Role = "owner" | "reviewer";

export interface Membership {
  readonly workspace: string;
  readonly name: string;
  readonly role: Role;
}

/** The account's own workspace first. */
export async function membershipsOf(db: Kysely<Tables>, account: string): Promise<Membership[]> {
  const rows = await db
    .selectFrom("members")
    .innerJoin("workspaces", "workspaces.id", "members.workspace_id")
    .select(["workspace_id as workspace", "name", "role"])
    .$narrowType<{ role: Role }>()
    .where("account_id", "=", account)
    .orderBy("role")
    .execute();
  return rows.map((row) => ({ ...row, name: row.name ?? row.workspace }));
}

export function membersOf({ db, workspaceId }: Store): Promise<(Account & { role: string })[]> {
  return db
    .selectFrom("members")
    .innerJoin("accounts", "accounts.id", "members.account_id")
    .select(["id", "email", "role"])
    .where("workspace_id", "=", workspaceId)
    .orderBy("role")
    .orderBy("email")
    .execute();
}

export async function addMember(
  db: Kysely<Tables>,
  workspace_id: string,
  account_id: string,
  role: Role,
): Promise<void> {
  await db
    .insertInto("members")
    .values({ workspace_id, account_id, role })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function removeReviewer({ db, workspaceId: workspace_id }: Store, account_id: string): Promise<void> {
  const removed = await db
    .deleteFrom("members")
    .where((row) => row.and({ workspace_id, account_id, role: "reviewer" }))
    .executeTakeFirst();
  // Or a later invitation would bring them back to life.
  if (removed.numDeletedRows > 0)
    await db
      .deleteFrom("api_tokens")
      .where((row) => row.and({ workspace_id, account_id }))
      .execute();
}

/** Returns the token of a link that works once. The operator's own link is an invitation as `owner`. */
export async function invite({ db, workspaceId: workspace_id }: Store, role: Role, hours: number): Promise<string> {
  const token = newToken();
  await db
    .insertInto("invitations")
    .values({ workspace_id, token: hashToken(token), role, expires_at: hoursFromNow(hours) })
    .execute();
  return token;
}

export async function withdrawInvitations({ db, workspaceId: workspace_id }: Store, role: Role): Promise<void> {
  await db
    .deleteFrom("invitations")
    .where((row) => row.and({ workspace_id, role }))
    .execute();
}

export async function findInvitation(db: Kysely<Tables>, token: string, role: Role): Promise<Membership | undefined> {
  const row = await db
    .selectFrom("invitations")
    .innerJoin("workspaces", "workspaces.id", "invitations.workspace_id")
    .select(["workspace_id as workspace", "name"])
    .where((where) => where.and({ token: hashToken(token), role }))
    .where("expires_at", ">", hoursFromNow(0))
    .executeTakeFirst();
  return row && { workspace: row.workspace, name: row.name ?? row.workspace, role };
}

/** Uses it up, and gives its workspace. Of two who try at once, one gets it. */
export async function takeInvitation(db: Kysely<Tables>, token: string, role: Role): Promise<string | undefined> {
  const row = await db
    .deleteFrom("invitations")
    .where((where) => where.and({ token: hashToken(token), role }))
    .where("expires_at", ">", hoursFromNow(0))
    .returning("workspace_id")
    .executeTakeFirst();
  return row?.workspace_id;
}
