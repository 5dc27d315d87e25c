import { promisify } from "node:util";
import express, { type NextFunction, type Request, type Response, Router } from "express";
import { findBearer } from "../../accounts/api-tokens.js";
import type { Scope } from "../../accounts/scopes.js";
import { InputError, RefusedError, raiseLimit, withStep } from "../../core/errors.js";
import { problemOf } from "../problem.js";
import type { Serving } from "../serving.js";
import { ASK_OPERATION } from "./ask.js";
import { CATALOG_OPERATIONS } from "./catalog.js";
import { openApiDocument } from "./openapi.js";
import { apiAudience } from "./replies.js";
import { REVIEW_OPERATIONS } from "./review.js";
import { RUN_OPERATIONS } from "./runs.js";
import { SCHEDULE_OPERATIONS } from "./schedules.js";

/** Every route of the API. A test walks this list with no token, a narrow one, and another workspace's. */
export const OPERATIONS = [
  ...RUN_OPERATIONS,
  ASK_OPERATION,
  ...REVIEW_OPERATIONS,
  ...CATALOG_OPERATIONS,
  ...SCHEDULE_OPERATIONS,
];

/** The JSON routes. They take a token and never a cookie, so no other site can make a browser call them. */
export function apiRouter(serving: Serving): Router {
  const { site } = serving;
  const router = Router();
  const megabytes = site.settings.limits.suiteMegabytes;
  const readBody = express.json({ limit: `${megabytes}mb`, type: () => true });
  const admit = async (request: Request, scope: Scope) => {
    const bearer = await findBearer(site.db, /^Bearer +(\S+)$/i.exec(request.get("authorization") ?? "")?.[1] ?? "");
    if (!bearer) throw new RefusedError("unauthorized", 'Send a token as "Authorization: Bearer TOKEN".');
    const whose = scope === "run" ? "an owner's" : "a";
    if (!bearer.scopes.includes(scope) || (scope === "run" && bearer.role !== "owner"))
      throw new RefusedError("forbidden", `This needs ${whose} token with the scope "${scope}".`);
    return bearer;
  };

  router.get("/openapi.json", (_, response) => response.json(openApiDocument(OPERATIONS)));
  for (const { method, path, scope, status = 200, call } of OPERATIONS) {
    router[method](path, async (request, response) => {
      const { workspace, account, name } = await admit(request, scope);
      response.locals.workspace = workspace;
      // Only now, so that a stranger cannot have a large body read.
      await promisify(readBody)(request, response).catch((error: { status?: number }) => {
        throw error.status === 413
          ? new InputError(
              "limit_exceeded",
              `The body is larger than ${megabytes} MB.`,
              raiseLimit("suiteMegabytes", "Send less"),
            )
          : new InputError("invalid_request", "The body is not JSON.");
      });
      const given = method === "get" ? { ...request.query } : request.body;
      const reply = await site.withWorkspace(workspace, `${site.actorOf(account)} (token ${name})`, (opened) =>
        call(opened, String(request.params.id), given, site),
      );
      response.set("cache-control", "no-store").status(status).json(reply);
    });
  }
  router.use(() =>
    Promise.reject(new InputError("route_not_found", "The API has no such route. openapi.json lists them.")),
  );
  router.use((error: unknown, _: Request, response: Response, _next: NextFunction) => {
    const { status, code, problem, step } = problemOf(error, serving);
    if (status === 401) response.set("www-authenticate", "Bearer");
    response
      .status(status)
      .json({ error: { code, message: withStep(problem, step, apiAudience(response.locals.workspace)) } });
  });
  return router;
}
