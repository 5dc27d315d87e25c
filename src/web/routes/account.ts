import { OPERATOR } from "../../accounts/accounts.js";
import { ApiTokens } from "../../accounts/api-tokens.js";
import { checkPassword, MIN_PASSWORD } from "../../accounts/passwords.js";
import { SCOPES } from "../../accounts/scopes.js";
import { switchWorkspace } from "../../accounts/sessions.js";
import { FieldError } from "../../core/errors.js";
import { type Route, submit, type View, type Visit } from "../route.js";
import { signIn } from "./sign-in.js";

async function accountPage({ site, visitor }: Visit, secret?: string): Promise<View> {
  const tokens = visitor && (await new ApiTokens(site.store(visitor.membership.workspace)).list(visitor.account.id));
  return {
    view: "account",
    title: "Your account",
    data: { hasPassword: visitor?.account.id !== OPERATOR, minimum: MIN_PASSWORD, tokens, secret },
  };
}

// These need no workspace to open, so that someone whose workspace is broken can still leave it.
const SIGN_IN = { redirect: "/sign-in" };

export const accountRoutes: readonly Route[] = [
  {
    method: "get",
    path: "/account",
    access: "anyone",
    handle: async (visit) => (visit.visitor ? accountPage(visit) : SIGN_IN),
  },
  {
    method: "post",
    path: "/account/workspace",
    access: "anyone",
    async handle({ site, token, form }) {
      await switchWorkspace(site.db, token, form.workspace ?? "");
      return { redirect: "/" };
    },
  },
  {
    method: "post",
    path: "/account/tokens",
    access: "anyone",
    handle: (visit) =>
      submit(
        visit,
        () => accountPage(visit),
        async () => {
          const { site, visitor, form } = visit;
          if (!visitor) return SIGN_IN;
          const tokens = new ApiTokens(site.store(visitor.membership.workspace));
          if (form.revoke)
            return tokens.revoke(form.revoke, visitor.account.id).then(() => ({ redirect: "/account#tokens" }));
          const { secret } = await tokens.create(
            visitor.account.id,
            form.name ?? "",
            SCOPES.filter((scope) => form[scope]),
          );
          return accountPage(visit, secret);
        },
      ),
  },
  {
    method: "post",
    path: "/account/password",
    access: "anyone",
    handle: (visit) =>
      submit(
        visit,
        () => accountPage(visit),
        async () => {
          const { site, visitor, form } = visit;
          if (!visitor) return SIGN_IN;
          const { account, membership } = visitor;
          checkPassword(form.password ?? "");
          if (!(await site.accounts.verify(account.email, form.current ?? "")))
            throw new FieldError("current", "That is not your password.");
          await site.accounts.setPassword(account, form.password ?? "");
          return signIn(visit, { account, workspace: membership.workspace }, "/account?changed=1");
        },
      ),
  },
];
