import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import express, { type NextFunction, type Request, type Response } from "express";
import helmet from "helmet";
import type { Site } from "../app/site.js";
import { codeOf, InputError } from "../core/errors.js";
import { VIEWS } from "../reports/templates.js";
import { Cookies } from "./cookies.js";
import { dispatch } from "./dispatch.js";
import type { Route } from "./route.js";
import { ROUTES } from "./routes/index.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i;

export interface ServerOptions {
  readonly host: string;
  /** The first of these that is free. 0 is any. */
  readonly ports: readonly number[];
  readonly onError: (error: unknown) => void;
}

export interface WebServer {
  /** As users write it, which behind a proxy is not `address`. */
  readonly url: string;
  readonly address: string;
  readonly signUpIsOpen: boolean;
  close(): Promise<void>;
}

const NOT_FOUND: Route = {
  method: "get",
  path: "",
  access: "anyone",
  handle: () => Promise.reject(new InputError("page_not_found", "There is no page at this address.")),
};

export async function startServer(site: Site, { host, ports, onError }: ServerOptions): Promise<WebServer> {
  const { url: publicUrl, signUp } = site.settings.server;
  const local = LOOPBACK.test(host);
  const secure = publicUrl?.startsWith("https:") ?? false;
  const serving = {
    site,
    onError,
    cookies: new Cookies(site.vault, secure),
    signUpIsOpen: signUp ? signUp === "open" : local && !publicUrl,
  };
  const own = ["'self'"];
  const app = express()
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
      const expected =
        !local ||
        LOOPBACK.test(request.hostname ?? "") ||
        (publicUrl && request.hostname === new URL(publicUrl).hostname);
      if (expected) next();
      else
        response
          .status(421)
          .type("text")
          .send("This server does not go by that name. Its operator can set server.url.");
    })
    .use("/assets", express.static(join(VIEWS, "assets"), { index: false }))
    .use(express.urlencoded({ extended: false, limit: "1mb" }));
  for (const route of ROUTES)
    app[route.method](route.path, (request, response) => dispatch(route, serving, request, response));
  app.use((request, response) => dispatch(NOT_FOUND, serving, request, response));
  app.use((error: Error & { status?: number }, _: Request, response: Response, _next: NextFunction) => {
    const status = error.status ?? 500;
    if (status >= 500) onError(error);
    if (response.headersSent) response.destroy();
    else
      response
        .status(status)
        .type("text")
        .send(
          status === 413
            ? "That form is larger than 1 MB."
            : status < 500
              ? "That request cannot be read."
              : "Something went wrong.",
        );
  });

  const server = createServer(app);
  // A large upload may take long.
  server.requestTimeout = 3_600_000;
  for (const port of ports) {
    try {
      await once(server.listen(port, host), "listening");
      break;
    } catch (error) {
      if (port === ports.at(-1))
        throw new InputError(
          "port_unavailable",
          `Port ${port} on ${host} cannot be used (${codeOf(error)}). Choose another.`,
        );
    }
  }
  const address = server.address();
  const name = /^(0\.0\.0\.0|::)$/.test(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const bound = `http://${name}:${typeof address === "object" ? address?.port : ""}`;
  return {
    url: publicUrl?.replace(/\/$/, "") ?? bound,
    address: bound,
    signUpIsOpen: serving.signUpIsOpen,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
