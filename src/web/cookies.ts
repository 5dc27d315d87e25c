import type { CookieOptions, Request, Response } from "express";
import { newToken } from "../accounts/random-token.js";
import { MAX_SESSION_HOURS } from "../accounts/sessions.js";
import type { Vault } from "../accounts/vault.js";

/** The session's cookie, and the one that ties each form to the browser that was sent it. */
export class Cookies {
  readonly #options: CookieOptions;
  readonly #names: { readonly session: string; readonly browser: string };

  constructor(vault: Vault, secure: boolean) {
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

  /** A random name for the browser, which it is given if it has none. */
  browser(request: Request, response: Response): string {
    const known = read(request, this.#names.browser);
    const browser = known || newToken();
    if (!known) response.cookie(this.#names.browser, browser, this.#options);
    return browser;
  }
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
