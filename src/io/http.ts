import { InputError, messageOf } from "../core/errors.js";
import type { Fence } from "./network.js";

export interface HttpReply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: string;
}

export interface HttpOptions {
  readonly headers: Readonly<Record<string, string>>;
  readonly timeoutSeconds: number;
  readonly fence?: Fence | undefined;
}

/** Redirects are not followed: they would carry the headers to a host that the user never named. */
export async function postJson(url: URL, body: unknown, options: HttpOptions): Promise<HttpReply> {
  const headers = new Headers(options.headers);
  headers.set("content-type", "application/json");
  const response = await (options.fence?.fetch ?? fetch)(url, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(Math.ceil(options.timeoutSeconds * 1000)),
  });
  return { status: response.status, headers: response.headers, body: await response.text() };
}

/** Why a request got no reply. `fetch` itself only says "fetch failed". */
export function networkProblem(error: unknown, timeoutSeconds: number): string {
  if (error instanceof Error && /^(Timeout|Abort)Error$/.test(error.name)) {
    return `no answer within ${timeoutSeconds} s`;
  }
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
}

/** `what` names the setting in messages, which never repeat the URL: it may hold a secret. */
export function parseHttpUrl(text: string, what: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new InputError("invalid_url", `${what} must be a URL that starts with http:// or https://.`);
  }
  if (url.username || url.password) {
    throw new InputError("invalid_url", `${what} has a user name or password in it. Send credentials in a header.`);
  }
  return url;
}

/** The URL without its query, where keys are often put. */
export function showUrl(url: URL): string {
  return url.origin + url.pathname;
}
