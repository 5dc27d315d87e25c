import { OPERATOR } from "../../accounts/accounts.js";
import { findInvitation } from "../../accounts/members.js";
import { MIN_PASSWORD } from "../../accounts/passwords.js";
import { endSession, startSession, switchWorkspace } from "../../accounts/sessions.js";
import { FieldError, RefusedError } from "../../core/errors.js";
import { acceptInvitation, admitOperator, type Joined, signUp, spentLink } from "../../server/sign-up.js";
import { ownPath } from "../links.js";
import { get, post, postForm, type Reply, type Route, type View, type Visit } from "../route.js";

/** Replaces the session, so that a token from before the sign-in is worth nothing after it. */
export async function signIn({ site, token }: Visit, { account, workspace }: Joined, redirect: string): Promise<Reply> {
  await endSession(site.db, token);
  return { redirect, session: await startSession(site.db, account, workspace) };
}

function signInPage({ signUpIsOpen }: Visit): View {
  return { view: "sign-in", title: "Sign in", data: { signUpIsOpen } };
}

async function signUpPage({ site, params, query, signUpIsOpen }: Visit): Promise<View> {
  const invitation = params.token === undefined ? undefined : await findInvitation(site.db, params.token, "reviewer");
  if (params.token !== undefined && !invitation) throw spentLink();
  if (!invitation && !signUpIsOpen)
    throw new RefusedError(
      "forbidden",
      "This server takes new accounts by invitation. Ask a workspace's owner for a link.",
    );
  const isAsked = invitation !== undefined && /^\/review\/[\w-]+\/answer$/.test(query.next ?? "");
  const title = isAsked
    ? "A colleague has a question for you"
    : invitation
      ? `Review for ${invitation.name}`
      : "Create an account";
  return { view: "sign-up", title, data: { invitation, isAsked, minimum: MIN_PASSWORD } };
}

/** People keep the link that they were invited by, and open it again to get to the page that it led to. */
async function invitationPage(visit: Visit): Promise<Reply> {
  const { site, visitor, params, query } = visit;
  const [invitation, next] = [await findInvitation(site.db, params.token ?? "", "reviewer"), ownPath(query.next)];
  const member = visitor?.memberships.some(({ workspace }) => workspace === invitation?.workspace);
  if (next && visitor && (member || !invitation)) return { redirect: next };
  if (invitation || visitor) return signUpPage(visit);
  const message = `${spentLink().problem} If it was you who used it, sign in.`;
  return { view: "problem", status: 404, title: "This link no longer works", data: { message, next } };
}

async function join(visit: Visit): Promise<Reply> {
  const { site, visitor, params, query, form } = visit;
  // It refuses a spent link, and a sign-up that is closed.
  await signUpPage(visit);
  const next = ownPath(query.next) ?? (params.token === undefined ? "/" : "/review");
  if (visitor && params.token !== undefined && form.email === undefined) {
    const { account } = visitor;
    await switchWorkspace(site.db, visit.token, account, await acceptInvitation(site, account, params.token));
    return { redirect: next };
  }
  return signIn(visit, await signUp(site, form.email ?? "", form.password ?? "", params.token), next);
}

export const signInRoutes: readonly Route[] = [
  get("/sign-in", "anyone", (visit) =>
    visit.visitor ? { redirect: ownPath(visit.query.next) ?? "/" } : signInPage(visit),
  ),
  postForm("/sign-in", "anyone", signInPage, async (visit) => {
    const account = await visit.site.accounts.verify(visit.form.email ?? "", visit.form.password ?? "");
    if (!account) throw new FieldError("password", "That email and password do not match.");
    return signIn(visit, { account }, ownPath(visit.query.next) ?? "/");
  }),
  get("/sign-up", "anyone", signUpPage),
  postForm("/sign-up", "anyone", signUpPage, join),
  get("/invitations/:token", "anyone", invitationPage),
  postForm("/invitations/:token", "anyone", signUpPage, join),
  // Opening the link changes nothing, so a program that previews links does not use it up.
  get("/operator/:token", "anyone", async ({ site, params, visitor }) => {
    if (await findInvitation(site.db, params.token ?? "", "owner"))
      return { view: "operator", title: `Open ${site.name}` };
    if (visitor?.account.id === OPERATOR) return { redirect: "/" };
    throw spentLink();
  }),
  post("/operator/:token", "anyone", async (visit) =>
    signIn(visit, await admitOperator(visit.site, visit.params.token ?? ""), "/"),
  ),
  post("/sign-out", "anyone", async ({ site, token }) => {
    await endSession(site.db, token);
    return { redirect: "/sign-in", session: null };
  }),
];
