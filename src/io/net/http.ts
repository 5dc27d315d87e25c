import type { ClientRequest, IncomingHttpHeaders, IncomingMessage, RequestOptions } from "node:http";
import { codeOf, InputError, messageOf } from "../../core/errors.js";
import type { Environment } from "../command.js";
import { type Fence, hostOf } from "./fence.js";
import { firstFailure } from "./no-reply.js";
import { proxyFor, requestThrough, startRequest } from "./proxy.js";
import { MAX_REPLY_BYTES, OversizedReply } from "./reply-limit.js";

export interface HttpReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export interface HttpOptions {
  readonly headers: Readonly<Record<string, string>>;
  readonly timeoutSeconds: number;
  /** It may name a proxy. */
  readonly env?: Environment;
  /** For a web user's request. */
  readonly fence?: Fence | undefined;
  /** Gives the request up. */
  readonly cancelled?: AbortSignal | undefined;
}

type Sent = RequestOptions & { readonly body: string };

/** Throws an `OversizedReply` as soon as the reply is too large. */
export async function postJson(url: URL, body: unknown, options: HttpOptions): Promise<HttpReply> {
  const late = new AbortController();
  const giveUp = (): void => late.abort(new DOMException("No answer came.", "TimeoutError"));
  const [timer, { signal }] = [setTimeout(giveUp, Math.min(options.timeoutSeconds * 1000, 2 ** 31 - 1)), late];
  options.cancelled?.addEventListener("abort", giveUp);
  const headers = { "user-agent": "metamend", ...options.headers, "content-type": "application/json" };
  try {
    const response = await send(url, { method: "POST", headers, body: JSON.stringify(body), signal }, options);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) throw new OversizedReply();
      chunks.push(chunk);
    }
    const text = new TextDecoder().decode(Buffer.concat(chunks));
    return { status: response.statusCode ?? 0, headers: response.headers, body: text };
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    options.cancelled?.removeEventListener("abort", giveUp);
  }
}

/** Redirects are not followed: they would carry the headers to a host that the user never named. */
async function send(url: URL, sent: Sent, options: HttpOptions): Promise<IncomingMessage> {
  const { env = {}, fence } = options;
  fence?.checkAddress(url.hostname);
  const proxy = proxyFor(url, env);
  if (proxy) {
    const target = (await fence?.pin(hostOf(url))) ?? hostOf(url);
    try {
      const response = await responseTo(await requestThrough(proxy.url, url, target, sent), sent);
      if (response.statusCode !== 407) return response;
      response.destroy();
      throw new Error("HTTP 407");
    } catch (error) {
      // Its host alone, since its URL may have a password.
      throw new Error(`${messageOf(firstFailure(error))}, through the proxy ${proxy.url.host} (${proxy.variable})`);
    }
  }
  // A kept connection may be the operator's, to an address that the fence would refuse.
  const outgoing = startRequest(url, fence ? { ...sent, lookup: fence.lookup, agent: false } : sent);
  return responseTo(outgoing, sent).catch((error: unknown) => {
    // A server may close an idle connection just as it is taken up again.
    if (outgoing.reusedSocket && codeOf(error) === "ECONNRESET") return send(url, { ...sent, agent: false }, options);
    throw error;
  });
}

function responseTo(outgoing: ClientRequest, { body }: Sent): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => outgoing.on("response", resolve).on("error", reject).end(body));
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

/** Whether a secret for one may go to the other. The path and the query count, since one gateway may serve many owners. */
export function sameAddress(one: string, other: string): boolean {
  const plain = (text: string): string => {
    const url = URL.canParse(text) ? new URL(text) : undefined;
    return url ? showUrl(url).replace(/\/+$/, "") + url.search : text;
  };
  return plain(one) === plain(other);
}
