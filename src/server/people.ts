import { ApiTokens } from "../accounts/api-tokens.js";
import { invite, membersOf, withdrawInvitations } from "../accounts/members.js";
import { hashToken, hoursFromNow } from "../accounts/random-token.js";
import { fingerprint } from "../core/fingerprint.js";
import { audit } from "../store/audit.js";
import type { Store } from "../store/store.js";

export const INVITATION_DAYS = 7;

/** Tells one invitation from another in the audit log. Neither the link nor its stored hash can be had from it. */
export function invitationName(hash: string): string {
  return `Invitation ${fingerprint(hash).slice(0, 6)}`;
}

/** Gives the token of a link that works once. */
export function inviteReviewer(store: Store, actor: string): Promise<string> {
  return store.transaction(async (inside) => {
    const token = await invite(inside, "reviewer", INVITATION_DAYS * 24);
    const detail = `For one reviewer, within ${INVITATION_DAYS} days.`;
    await audit(inside, { actor, action: "invitation-made", target: invitationName(hashToken(token)), detail });
    return token;
  });
}

/** Ends every link that has not been used. */
export function withdrawReviewerInvitations(store: Store, actor: string): Promise<void> {
  return store.transaction(async (inside) => {
    for (const { token, expires_at } of await inside.rows("invitations", { role: "reviewer" }))
      if (expires_at > hoursFromNow(0))
        await audit(inside, { actor, action: "invitation-withdrawn", target: invitationName(token) });
    await withdrawInvitations(inside, "reviewer");
  });
}

export function removeReviewer(store: Store, account: string, actor: string): Promise<void> {
  return store.transaction(async (inside) => {
    const member = (await membersOf(inside)).find(({ id, role }) => id === account && role === "reviewer");
    if (!member) return;
    await inside.delete("members", { account_id: account });
    await audit(inside, { actor, action: "member-removed", target: member.email, detail: "They were a reviewer." });
    // Or a later invitation would bring them back to life.
    const tokens = new ApiTokens(inside, actor);
    for (const { id } of await tokens.list(account)) await tokens.revoke(id, account, `${member.email} was removed.`);
  });
}
