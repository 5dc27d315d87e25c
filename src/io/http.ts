import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { text } from "node:stream/consumers";
import { codeOf, InputError, messageOf } from "../core/errors.js";
import type { Fence } from "./network.js";

export interface HttpReply {
  readonly status: number;
  readonly headers: Pick<Headers, "get">;
  readonly body: string;
}

export interface HttpOptions {
  readonly headers: Readonly<Record<string, string>>;
  readonly timeoutSeconds: number;
  readonly fence?: Fence | undefined;
}

/** Redirects are not followed: they would carry the headers to a host that the user never named. */
export async function postJson(url: URL, body: unknown, options: HttpOptions): Promise<HttpReply> {
  const signal = AbortSignal.timeout(Math.ceil(options.timeoutSeconds * 1000));
  const headers = { ...options.headers, "content-type": "application/json" };
  const sent = { method: "POST", headers, body: JSON.stringify(body), signal };
  if (!options.fence)
    return send(url, sent).catch((error: unknown) => Promise.reject(signal.aborted ? signal.reason : error));
  const response = await options.fence.fetch(url, sent);
  return { status: response.status, headers: response.headers, body: await response.text() };
}

/** `fetch` takes several times the work for each call, and gives up after five minutes whatever its signal says. */
async function send(url: URL, sent: RequestOptions & { readonly body: string }): Promise<HttpReply> {
  const outgoing = (url.protocol === "https:" ? (await import("node:https")).request : request)(url, sent);
  if (!outgoing.hasHeader("user-agent")) outgoing.setHeader("user-agent", "metamend");
  const response = await new Promise<IncomingMessage | undefined>((resolve, reject) => {
    // A server may close an idle connection just as it is taken up again.
    const wasStale = (error: Error): boolean => outgoing.reusedSocket && codeOf(error) === "ECONNRESET";
    outgoing
      .on("response", resolve)
      .on("error", (error) => (wasStale(error) ? resolve(undefined) : reject(error)))
      .end(sent.body);
  });
  if (!response) return send(url, { ...sent, agent: false });
  const headers = { get: (name: string): string | null => response.headers[name]?.toString() ?? null };
  return { status: response.statusCode ?? 0, headers, body: await text(response) };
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
