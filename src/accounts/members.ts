import type { Kysely } from "kysely";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import type { Account } from "./accounts.js";
import { hashToken, hoursFromNow, newToken } from "./random-token.js";

/** A reviewer reads everything and decides on proposals. An owner also starts runs, and keeps the suites and settings. */
export type Role = "owner" | "reviewer";

export interface Membership {
  readonly workspace: string;
  readonly name: string;
  readonly role: Role;
  /** Its owner's email, which tells it from another of the same name. */
  readonly owner: string;
  readonly sample: boolean;
  /** It has other members too. */
  readonly shared: boolean;
}

/** The account's own workspace first, then its sample, then those that it was invited to. */
export async function membershipsOf(db: Kysely<Tables>, account: string): Promise<Membership[]> {
  const rows = await db
    .selectFrom("members")
    .innerJoin("workspaces", "workspaces.id", "members.workspace_id")
    .select(["members.workspace_id as workspace", "name", "members.role", "sample"])
    .select(({ selectFrom, fn }) => {
      const all = selectFrom("members as other").whereRef("other.workspace_id", "=", "workspaces.id");
      const owners = all.innerJoin("accounts", "accounts.id", "other.account_id").where("other.role", "=", "owner");
      return [all.select(fn.countAll().as("n")).as("size"), owners.select("email").limit(1).as("owner")];
    })
    .$narrowType<{ role: Role }>()
    .where("members.account_id", "=", account)
    .orderBy("members.role")
    .orderBy(({ fn, lit }) => fn.coalesce("sample", lit(0)))
    .orderBy("workspaces.created_at")
    .execute();
  return rows.map(({ workspace, name, role, owner, sample, size }) => ({
    ...{ workspace, name: name ?? workspace, role, owner: owner ?? "" },
    ...{ sample: sample === 1, shared: Number(size) > 1 },
  }));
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

export function addMember(store: Store, account_id: string, role: Role): Promise<void> {
  return store.insert("members", [{ account_id, role }], "skip");
}

/** Returns the token of a link that works once. The operator's own link is an invitation as `owner`. */
export async function invite(store: Store, role: Role, hours: number): Promise<string> {
  const token = newToken();
  await store.insert("invitations", [{ token: hashToken(token), role, expires_at: hoursFromNow(hours) }]);
  return token;
}

export function withdrawInvitations(store: Store, role: Role): Promise<void> {
  return store.delete("invitations", { role });
}

export async function findInvitation(
  db: Kysely<Tables>,
  token: string,
  role: Role,
): Promise<Pick<Membership, "workspace" | "name" | "role"> | undefined> {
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
