import { type Account, OPERATOR } from "../accounts/accounts.js";
import {
  addMember,
  findInvitation,
  invite,
  membershipsOf,
  takeInvitation,
  withdrawInvitations,
} from "../accounts/members.js";
import { hashToken } from "../accounts/random-token.js";
import { PROJECT_WORKSPACE } from "../app/project/workspace.js";
import { FieldError, RefusedError } from "../core/errors.js";
import { audit } from "../store/audit.js";
import { Store } from "../store/store.js";
import { invitationName } from "./people.js";
import type { Site } from "./site.js";
import { ensureWorkspace } from "./workspaces.js";

const OPERATOR_LINK_HOURS = 24;

export interface Joined {
  readonly account: Account;
  /** The one to open first, if not the one that it used last. */
  readonly workspace?: string;
}

/** Makes an account with an empty workspace of its own. With an invitation, it also joins the one that invited it. */
export async function signUp(site: Site, email: string, password: string, invitation?: string): Promise<Joined> {
  const row = await site.accounts.prepare(email, password);
  const account = { id: row.id, email: row.email };
  return site.db.transaction().execute(async (db) => {
    const added = await db
      .insertInto("accounts")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!added) throw new FieldError("email", "That email cannot be used. If the account is yours, sign in.");
    const own = await ensureWorkspace(site, db, account, "own");
    return { account, workspace: invitation === undefined ? own : await accept(site, db, account, invitation) };
  });
}

/** Gives the workspace that the account has joined. */
export function acceptInvitation(site: Site, account: Account, token: string): Promise<string> {
  return site.db.transaction().execute((db) => accept(site, db, account, token));
}

async function accept(site: Site, db: Site["db"], account: Account, token: string): Promise<string> {
  const invited = (await findInvitation(db, token, "reviewer"))?.workspace;
  // An owner who tries their own link does not use it up.
  if (invited && (await membershipsOf(db, account.id)).some(({ workspace }) => workspace === invited)) return invited;
  const workspace = await takeInvitation(db, token, "reviewer");
  if (workspace === undefined) throw spentLink();
  const store = new Store(db, workspace);
  await addMember(store, account.id, "reviewer");
  const event = { target: invitationName(hashToken(token)), detail: "They joined as a reviewer." };
  await audit(store, { actor: site.actorOf(account), action: "invitation-accepted", ...event });
  return workspace;
}

/** Makes the operator's account, the owner of the project's workspace, if there is none yet. Gives its id. */
export async function ensureOperator({ db }: Store, name: string): Promise<string> {
  await db
    .insertInto("accounts")
    .values({ id: OPERATOR, email: OPERATOR, created_at: new Date().toISOString() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await db
    .updateTable("workspaces")
    .set({ name })
    .where("id", "=", PROJECT_WORKSPACE)
    .where("name", "is", null)
    .execute();
  await addMember(new Store(db, PROJECT_WORKSPACE), OPERATOR, "owner");
  return OPERATOR;
}

/** The token of the operator's link. Earlier ones stop working. */
export function operatorLink(site: Site): Promise<string> {
  return site.store(PROJECT_WORKSPACE).transaction(async (store) => {
    await ensureOperator(store, site.name);
    await withdrawInvitations(store, "owner");
    return invite(store, "owner", OPERATOR_LINK_HOURS);
  });
}

export async function admitOperator(site: Site, token: string): Promise<Joined> {
  const workspace = await takeInvitation(site.db, token, "owner");
  if (workspace === undefined) throw spentLink();
  return { account: { id: OPERATOR, email: OPERATOR }, workspace };
}

export function spentLink(): RefusedError {
  return new RefusedError("link_not_found", "This link has been used, or has run out. Ask for a new one.");
}
