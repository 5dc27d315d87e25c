import { OPERATOR } from "../../accounts/accounts.js";
import { ApiTokens } from "../../accounts/api-tokens.js";
import { checkPassword, MIN_PASSWORD } from "../../accounts/passwords.js";
import { SCOPES } from "../../accounts/scopes.js";
import { switchWorkspace } from "../../accounts/sessions.js";
import { FieldError } from "../../core/errors.js";
import { openOwned, renameWorkspace, storedName } from "../../server/workspaces.js";
import { revisionIn } from "../forms/fields.js";
import { type AccountVisit, get, post, postForm, type Route, type View } from "../route.js";
import { signIn } from "./sign-in.js";

function tokensOf({ site, visitor }: AccountVisit): ApiTokens {
  return new ApiTokens(site.store(visitor.membership.workspace), site.actorOf(visitor.account));
}

async function accountPage(visit: AccountVisit, secret?: string): Promise<View> {
  const { id } = visit.visitor.account;
  const { revision } = await storedName(visit.site.store(visit.visitor.membership.workspace));
  const data = {
    nameRevision: revision,
    hasPassword: id !== OPERATOR,
    minimum: MIN_PASSWORD,
    tokens: await tokensOf(visit).list(id),
    secret,
  };
  return { view: "account", title: "Your account", data, values: { title: visit.visitor.membership.name } };
}

export const accountRoutes: readonly Route[] = [
  get("/account", "account", accountPage),
  post("/account/workspace", "account", async ({ site, token, visitor: { account, memberships }, form }) => {
    const chosen = memberships.find(({ workspace }) => workspace === form.workspace);
    if (chosen) await switchWorkspace(site.db, token, account, chosen.workspace);
    return { redirect: "/" };
  }),
  ...(["own", "sample"] as const).map((kind) =>
    post(`/account/${kind}`, "account", async ({ site, token, visitor: { account } }) => {
      const { workspace, job } = await openOwned(site, account, kind);
      await switchWorkspace(site.db, token, account, workspace);
      return { redirect: job ? `/jobs/${job}` : "/" };
    }),
  ),
  postForm("/account/name", "owner", accountPage, async ({ workspace, form }) => {
    await renameWorkspace(workspace.store, form.title ?? "", workspace.place.actor, revisionIn(form));
    return { redirect: "/account" };
  }),
  postForm("/account/tokens", "account", accountPage, async (visit) => {
    const [{ form }, { id }, tokens] = [visit, visit.visitor.account, tokensOf(visit)];
    if (form.revoke) return tokens.revoke(form.revoke, id).then(() => ({ redirect: "/account#tokens" }));
    const scopes = SCOPES.filter((scope) => form[scope]);
    return accountPage(visit, (await tokens.create(id, form.name ?? "", scopes)).secret);
  }),
  postForm("/account/password", "account", accountPage, async (visit) => {
    const { site, visitor, form } = visit;
    const { account, membership } = visitor;
    checkPassword(form.password ?? "");
    if (!(await site.accounts.verify(account.email, form.current ?? "")))
      throw new FieldError("current", "That is not your password.");
    await site.accounts.setPassword(account, form.password ?? "");
    return signIn(visit, { account, workspace: membership.workspace }, "/account?changed=1");
  }),
];
