import { once } from "node:events";
import { createServer } from "node:http";
import type { Socket } from "node:net";
import { join, posix } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import express, { type NextFunction, type Request, type RequestHandler, type Response } from "express";
import helmet from "helmet";
import { codeOf, InputError } from "../core/errors.js";
import { VIEWS } from "../reports/pages/templates.js";
import type { Log } from "../server/log.js";
import type { Site } from "../server/site.js";
import { markSamples } from "../server/workspaces.js";
import { API_ROOT } from "./api/operation.js";
import { apiRouter } from "./api/router.js";
import { Cookies } from "./cookies.js";
import { dispatch } from "./dispatch.js";
import { noSuchPage } from "./links.js";
import { problemOf } from "./problem.js";
import { get } from "./route.js";
import { ROUTES } from "./routes/index.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i;

const WRONG_NAME = "This server does not go by that name. Its operator can set server.url.";
const HEALTH_MILLISECONDS = 3000;

export interface ServerOptions {
  readonly host: string;
  /** The first of these that is free. 0 is any. */
  readonly ports: readonly number[];
  readonly log: Log;
}

export interface WebServer {
  /** As users write it, which behind a proxy is not `address`. */
  readonly url: string;
  readonly address: string;
  readonly signUpIsOpen: boolean;
  /** Takes no more requests, and lets those that have begun end. */
  close(): Promise<void>;
}

const NOT_FOUND = get("", "anyone", () => {
  throw noSuchPage();
});

/** A page that answered a form has the form's address, which a restored tab or a copied link then asks for. */
function pageAbove(pattern: string, path: string): string {
  const above = posix.dirname(pattern);
  const isPage = ROUTES.some((route) => route.method === "get" && route.path === above);
  return isPage ? posix.dirname(path) : pageAbove(above, posix.dirname(path));
}

/**
 * Starts one request in each turn of the event loop, in the order of their coming. Node accepts one connection in a
 * turn, so if a turn served all that were waiting, a new visitor would wait for many rounds of everyone else's pages.
 */
function oneEachTurn(): RequestHandler {
  let last = Promise.resolve();
  return (_request, _response, next) => {
    last = last.then(() => nextTurn());
    void last.then(() => next());
  };
}

export async function startServer(site: Site, { host, ports, log }: ServerOptions): Promise<WebServer> {
  await markSamples(site);
  const { url: publicUrl, signUp } = site.settings.server;
  const local = LOOPBACK.test(host);
  const secure = publicUrl?.startsWith("https:") ?? false;
  const closing = new AbortController();
  const serving = {
    site,
    log,
    closing: closing.signal,
    cookies: new Cookies(site.vault, secure),
    signUpIsOpen: signUp ? signUp === "open" : local && !publicUrl,
  };
  const own = ["'self'"];
  const app = express()
    .get("/healthz", async (_, response) => {
      const asked = site.db.selectFrom("workspaces").select("id").limit(1).execute();
      const ok = await Promise.race([asked, sleep(HEALTH_MILLISECONDS, false, { ref: false })]).catch(() => false);
      response.set("cache-control", "no-store").status(ok ? 200 : 503);
      response.json({ status: ok ? "ok" : "store_unavailable" });
    })
    .use((request, response, next) => {
      const began = performance.now();
      response.on("close", () => {
        // The route's pattern, and not its path, which can hold an invitation's token.
        const route =
          request.route && `${request.originalUrl.startsWith(API_ROOT) ? API_ROOT : ""}${request.route.path}`;
        const milliseconds = Math.round(performance.now() - began);
        if (route) log.info("request", { method: request.method, route, status: response.statusCode, milliseconds });
        if (closing.signal.aborted) server.closeIdleConnections();
      });
      next();
    })
    .use(
      helmet({
        contentSecurityPolicy: {
          useDefaults: false,
          directives: {
            defaultSrc: ["'none'"],
            scriptSrc: own,
            styleSrc: own,
            imgSrc: own,
            connectSrc: own,
            formAction: own,
            baseUri: ["'none'"],
            frameAncestors: ["'none'"],
          },
        },
        // With no referrer at all, a browser sends a form's Origin as "null".
        referrerPolicy: { policy: "same-origin" },
        strictTransportSecurity: secure && { includeSubDomains: false },
      }),
    )
    .use((request, response, next) => {
      // A web page can point its own name at loopback, and would then count as this server's origin.
      const { hostname = "" } = request;
      if (!local || LOOPBACK.test(hostname) || (publicUrl && hostname === new URL(publicUrl).hostname)) next();
      else response.status(421).type("text").send(WRONG_NAME);
    })
    .use("/assets", express.static(join(VIEWS, "assets"), { index: false }))
    .use(oneEachTurn())
    .use(API_ROOT, apiRouter(serving))
    .use(express.urlencoded({ extended: false, limit: "1mb" }));
  for (const route of ROUTES)
    app[route.method](route.path, (request, response) => dispatch(route, serving, request, response));
  for (const { path } of ROUTES.filter(({ method }) => method === "post"))
    app.get(path, (request, response) => response.redirect(303, pageAbove(path, request.path)));
  app.use((request, response) => dispatch(NOT_FOUND, serving, request, response));
  app.use((error: Error & { status?: number }, _: Request, response: Response, _next: NextFunction) => {
    const status = error.status ?? problemOf(error, serving).status;
    const fault = status < 500 ? "That request cannot be read." : "Something went wrong.";
    const text = status === 413 ? "That form is larger than 1 MB, so nothing was done. Go back and shorten it." : fault;
    if (response.headersSent) response.destroy();
    else response.status(status).type("text").send(text);
  });

  const server = createServer(app);
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  // A large upload may take long.
  server.requestTimeout = 3_600_000;
  for (const port of ports) {
    try {
      await once(server.listen(port, host), "listening");
      break;
    } catch (error) {
      const problem = `Port ${port} on ${host} cannot be used (${codeOf(error)}). Choose another.`;
      if (port === ports.at(-1)) throw new InputError("port_unavailable", problem);
    }
  }
  const address = server.address();
  const name = /^(0\.0\.0\.0|::)$/.test(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const bound = `http://${name}:${typeof address === "object" ? address?.port : ""}`;
  return {
    url: publicUrl ?? bound,
    address: bound,
    signUpIsOpen: serving.signUpIsOpen,
    async close() {
      const closed = once(server.close(), "close");
      closing.abort();
      // A browser opens spare connections on which it sends nothing, and Node does not count those as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      await closed;
    },
  };
}
