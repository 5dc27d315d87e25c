import { timingSafeEqual } from "node:crypto";
import type { CookieOptions, Request, Response } from "express";
import { newToken } from "../accounts/random-token.js";
import { MAX_SESSION_HOURS } from "../accounts/sessions.js";
import type { Vault } from "../accounts/vault.js";

/** The session's cookie, and the token that ties each form to the browser that was sent it. */
export class Cookies {
  readonly #vault: Vault;
  readonly #options: CookieOptions;
  readonly #names: { readonly session: string; readonly browser: string };

  constructor(vault: Vault, secure: boolean) {
    this.#vault = vault;
    this.#options = { httpOnly: true, sameSite: "lax", secure, path: "/" };
    // Cookies ignore ports, so two projects on one machine need names of their own.
    const name = `${secure ? "__Host-" : ""}metamend-${vault.sign("cookie").replace(/\W/g, "").slice(0, 6)}`;
    this.#names = { session: name, browser: `${name}-form` };
  }

  session(request: Request): string {
    return read(request, this.#names.session);
  }

  setSession(response: Response, token: string | null): void {
    if (token === null) response.clearCookie(this.#names.session, this.#options);
    else response.cookie(this.#names.session, token, { ...this.#options, maxAge: MAX_SESSION_HOURS * 3_600_000 });
  }

  /** It covers the workspace too, so that a form in an old tab cannot act on the workspace that another tab switched to. */
  formToken(request: Request, response: Response, workspace: string | undefined): string {
    const known = read(request, this.#names.browser);
    const browser = known || newToken();
    if (!known) response.cookie(this.#names.browser, browser, this.#options);
    return this.#vault.sign(JSON.stringify(["form", browser, this.session(request), workspace]));
  }
}

export function sameToken(given: string | undefined, expected: string): boolean {
  const [a, b] = [Buffer.from(given ?? ""), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Whether the browser says that a request came from another site. A client that says nothing is left to the token. */
export function isCrossSite(request: Request, origin: string): boolean {
  const [site, from] = [request.get("sec-fetch-site"), request.get("origin")];
  return site === undefined ? from !== undefined && from !== origin : site !== "same-origin" && site !== "none";
}

function read(request: Request, name: string): string {
  const pair = (request.get("cookie") ?? "").split(/;\s*/).find((part) => part.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) ?? "";
}
