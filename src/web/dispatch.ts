import { setTimeout as sleep } from "node:timers/promises";
import type { Request, Response } from "express";
import { findVisitor } from "../accounts/sessions.js";
import { RefusedError } from "../core/errors.js";
import type { Form } from "../server/connections/connections.js";
import { isCrossSite, sameToken } from "./cookies.js";
import { problemOf } from "./problem.js";
import { renderPage } from "./render.js";
import { type Reply, type Route, upTo, type View, type Visit } from "./route.js";
import type { Serving } from "./serving.js";
import { Upload } from "./uploads.js";

const EVENT_MILLISECONDS = 200;

/** Every request for a page passes here. Where the store is down, it says so with no help from it. */
export function dispatch(route: Route, serving: Serving, request: Request, response: Response): Promise<void> {
  return respond(route, serving, request, response).catch(async (error: unknown) => {
    const page = problemPage(error, serving);
    if (response.headersSent) return void response.end();
    const frame = { site: serving.site, visitor: undefined, csrf: "", path: request.path, query: {} };
    response.status(page.status ?? 500).send(await renderPage(page, frame));
  });
}

/** Checks who is asking, whether they may, and whether the form is one that we sent. */
async function respond(route: Route, serving: Serving, request: Request, response: Response): Promise<void> {
  const { site, cookies } = serving;
  const token = cookies.session(request);
  const visitor = token ? await findVisitor(site.db, token) : undefined;
  const csrf = cookies.formToken(request, response, visitor?.membership.workspace);
  const origin = site.settings.server.url ?? `http://${request.get("host")}`;
  const query = textFields(request.query);
  let upload: Upload | undefined;

  const answer = async (): Promise<Reply> => {
    let form = textFields(request.body);
    const back =
      route.method === "get" && request.path !== "/" ? `?next=${encodeURIComponent(request.originalUrl)}` : "";
    if (route.access !== "anyone" && !visitor) return { redirect: `/sign-in${back}` };
    if (route.access === "owner" && visitor?.membership.role !== "owner")
      throw new RefusedError("forbidden", "Only the workspace's owner can do that.");
    if (route.method === "post") {
      const expired = new RefusedError(
        "forbidden",
        "This form has expired, or came from another site. Go back, reload the page and try again.",
      );
      if (isCrossSite(request, origin)) throw expired;
      if (visitor && route.takes && request.is("multipart")) {
        upload = new Upload(site.folder(visitor.membership.workspace));
        form = await upload.receive(request, site.settings.limits[route.takes]);
      }
      if (!sameToken(form._csrf, csrf)) throw expired;
    }
    const [page, params, { signUpIsOpen }] = [upTo(1e6, query.page), textFields(request.params), serving];
    const visit: Visit = { site, visitor, token, params, query, form, upload, page, origin, signUpIsOpen };
    if (route.access === "anyone") return route.handle(visit);
    if (!visitor) return { redirect: "/sign-in" };
    if (route.access === "account") return route.handle({ ...visit, visitor });
    return site.withWorkspace(visitor.membership.workspace, site.actorOf(visitor.account), async (workspace) =>
      route.handle({ ...visit, visitor, workspace }),
    );
  };
  const reply = await answer().catch((error: unknown) => problemPage(error, serving));
  if (visitor && upload && !upload.keep) await site.files(visitor.membership.workspace).remove(upload.path);

  response.set("cache-control", "no-store");
  if ("redirect" in reply) {
    if (reply.session !== undefined) cookies.setSession(response, reply.session);
    response.redirect(303, reply.redirect);
  } else if ("download" in reply) response.attachment(reply.name).send(reply.download);
  else if ("events" in reply) await stream(reply.events, response, serving.closing);
  else
    response
      .status(reply.status ?? 200)
      .send(await renderPage(reply, { site, visitor, csrf, path: request.path, query }));
}

/** A field that was sent twice, or as anything but text, counts as not sent. */
function textFields(given: unknown): Form {
  const entries = typeof given === "object" && given !== null ? Object.entries(given) : [];
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (typeof value === "string" ? [[name, value.replace(/\r\n/g, "\n")]] : [])),
  );
}

function problemPage(error: unknown, serving: Serving): View {
  const { status, title, problem, step } = problemOf(error, serving);
  return { view: "problem", status, title, data: { message: problem, step } };
}

/** If this server goes, the browser connects again, to any other. */
async function stream(
  next: () => Promise<{ readonly last: boolean }>,
  response: Response,
  closing: AbortSignal,
): Promise<void> {
  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
  for (let sent = ""; !response.closed && !closing.aborted; await sleep(EVENT_MILLISECONDS)) {
    const event = await next();
    const text = `data: ${JSON.stringify(event)}\n\n`;
    if (text !== sent) response.write(text);
    sent = text;
    if (event.last) break;
  }
  response.end();
}
