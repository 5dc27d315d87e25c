import type { Request, Response } from "express";
import { screened } from "../app/project/screen.js";
import { RefusedError } from "../core/errors.js";
import { sampleIsFixed } from "../server/site.js";
import { type Answer, send } from "./answer.js";
import { Exchange } from "./exchange.js";
import { actOnce } from "./forms/act-once.js";
import { textFields, typedText } from "./forms/fields.js";
import { formExpired, signedOut } from "./forms/refusal.js";
import { linkedWorkspace } from "./links.js";
import { withQuery } from "./paths.js";
import { type Reply, type Route, upTo, type Visit } from "./route.js";
import type { Serving } from "./serving.js";

/** Every request for a page passes here: who is asking, in which workspace, whether they may, and with what form. */
export async function dispatch(route: Route, serving: Serving, request: Request, response: Response): Promise<void> {
  const { site, cookies, log } = serving;
  const exchange = new Exchange(serving, request, cookies.browser(request, response));
  const answer = await exchange
    .identify()
    .then(() => (route.method === "get" ? open(route, exchange) : take(route, exchange)))
    .catch((error: unknown) => exchange.problem(error));
  const { visitor, upload } = exchange;
  if (visitor && upload && !upload.keep)
    await site.files(visitor.membership.workspace).remove(upload.path).catch(log.error);
  await send(answer, response, serving).catch((error: unknown) => {
    log.error(error);
    response.end();
  });
}

async function open(route: Route, exchange: Exchange): Promise<Answer> {
  const { serving, visitor, request, query } = exchange;
  if (visitor && route.access !== "anyone")
    await exchange.enter((await linkedWorkspace(serving.site, visitor, textFields(request.params), query)).workspace);
  return admit(route, exchange) ?? handle(route, exchange);
}

/** A form acts for the account that was shown it, on the workspace that it showed, and once. */
async function take(route: Route, exchange: Exchange): Promise<Answer> {
  await exchange.readForm(route.takes);
  const { visitor, shown } = exchange;
  const forAnyone = route.access === "anyone";
  const another = visitor && shown?.account !== visitor.account.id && !(forAnyone && shown?.account === undefined);
  const inside = !another && (await exchange.enter(shown?.workspace));
  if (another || !shown?.sound) {
    const turnedAway = visitor ? undefined : admit(route, exchange);
    if (turnedAway) return turnedAway;
    throw formExpired();
  }
  if (visitor && !forAnyone && !inside)
    throw new RefusedError("workspace_not_found", "This form is for a workspace that you are no longer a member of.");
  return actOnce(
    exchange,
    () => admit(route, exchange),
    () => handle(route, exchange),
  );
}

/** Throws if the visitor may not call the route. Gives the way to sign in if there is none, and nothing would be lost. */
function admit({ access, takes }: Route, { visitor, shown, form, page }: Exchange): Answer | undefined {
  if (access === "anyone") return undefined;
  if (!visitor && shown?.account && typedText(form).length > 0) throw signedOut();
  if (!visitor) return { redirect: withQuery("/sign-in", { next: page === "/" ? undefined : page }) };
  if (access === "owner" && visitor.membership.role !== "owner")
    throw new RefusedError("forbidden", "Only the workspace's owner can do that.");
  // Such files describe someone's own data, and would be held against the sample's rows.
  if (takes === "importMegabytes" && visitor.membership.sample) throw sampleIsFixed();
  return undefined;
}

async function handle(route: Route, exchange: Exchange): Promise<Answer> {
  const reply = await call(route, exchange);
  return "view" in reply ? exchange.render(reply) : reply;
}

async function call(route: Route, exchange: Exchange): Promise<Reply> {
  const { serving, request, visitor, session: token, query, form, upload, origin } = exchange;
  const { site, signUpIsOpen } = serving;
  const [page, params] = [upTo(1e6, query.page), textFields(request.params)];
  const visit: Visit = { site, visitor, token, params, query, form, upload, page, origin, signUpIsOpen };
  if (route.access === "anyone") return route.handle(visit);
  if (!visitor) throw signedOut();
  if (route.access === "account") return route.handle({ ...visit, visitor });
  return site.withWorkspace(visitor.membership.workspace, site.actorOf(visitor.account), async (workspace) => {
    const reply = await route.handle({ ...visit, visitor, workspace });
    const noWarehouse = workspace.settings.warehouse === undefined;
    if (!("view" in reply)) return reply;
    return {
      ...reply,
      data: await screened(workspace, { noWarehouse, ...reply.data }, () => site.catalogOf(workspace)),
    };
  });
}
