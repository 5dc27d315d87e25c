import { type ClientRequest, type IncomingMessage, type RequestOptions, request } from "node:http";
import { Readable } from "node:stream";
import { codeOf, InputError, messageOf } from "../../core/errors.js";
import type { Environment } from "../command.js";
import { type Fence, hostOf } from "./fence.js";
import { proxyFor } from "./proxy.js";
import { MAX_REPLY_BYTES, OversizedReply } from "./reply-limit.js";

export interface HttpReply {
  readonly status: number;
  readonly headers: Pick<Headers, "get">;
  readonly body: string;
}

/** How a request gets out: through the proxy that `env` names, and within a web user's fence. */
export interface Egress {
  readonly env?: Environment;
  readonly fence?: Fence | undefined;
}

export interface HttpOptions extends Egress {
  readonly headers: Readonly<Record<string, string>>;
  readonly timeoutSeconds: number;
}

type Sent = RequestOptions & { readonly body: string | undefined };

/** Throws an `OversizedReply` as soon as the reply is too large. */
export async function postJson(url: URL, body: unknown, options: HttpOptions): Promise<HttpReply> {
  const signal = AbortSignal.timeout(Math.ceil(options.timeoutSeconds * 1000));
  const headers = { ...options.headers, "content-type": "application/json" };
  try {
    const response = await send(url, { method: "POST", headers, body: JSON.stringify(body), signal }, options);
    const chunks: Buffer[] = [];
    for await (const chunk of bounded(response)) chunks.push(chunk);
    const get = (name: string): string | null => response.headers[name]?.toString() ?? null;
    return {
      status: response.statusCode ?? 0,
      headers: { get },
      body: new TextDecoder().decode(Buffer.concat(chunks)),
    };
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  }
}

async function* bounded(response: IncomingMessage): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new OversizedReply();
    yield chunk;
  }
}

/** For an SDK that takes a `fetch`. Node's own knows no proxy, and gives up after five minutes whatever its signal says. */
export function fetchThrough(egress: Egress): typeof fetch {
  return async (input, init) => {
    const asked = new Request(input, { ...init, signal: null });
    const [body, signal] = [asked.body ? await asked.text() : undefined, init?.signal ?? undefined];
    const sent = { method: asked.method, headers: Object.fromEntries(asked.headers), body, signal };
    const response = await send(new URL(asked.url), sent, egress);
    const { statusCode: status = 0, statusMessage: statusText } = response;
    const headers = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
    if (![204, 205, 304].includes(status))
      return new Response(Readable.toWeb(response) as ReadableStream, { status, statusText, headers });
    response.resume();
    return new Response(null, { status, statusText, headers });
  };
}

/** Redirects are not followed: they would carry the headers to a host that the user never named. */
async function send(url: URL, sent: Sent, egress: Egress): Promise<IncomingMessage> {
  const { env = {}, fence } = egress;
  fence?.checkAddress(url.hostname);
  const proxy = proxyFor(url, env);
  if (proxy) {
    const target = (await fence?.pin(hostOf(url))) ?? hostOf(url);
    try {
      const response = await responseTo(await proxy.request(url, target, sent), sent);
      if (response.statusCode !== 407) return response;
      response.destroy();
      throw new Error("HTTP 407");
    } catch (error) {
      throw sent.signal?.aborted ? error : proxy.failure(error);
    }
  }
  const start = url.protocol === "https:" ? (await import("node:https")).request : request;
  // A kept connection may be the operator's, to an address that the fence would refuse.
  const outgoing = start(url, fence ? { ...sent, lookup: fence.lookup, agent: false } : sent);
  return responseTo(outgoing, sent).catch((error: unknown) => {
    // A server may close an idle connection just as it is taken up again.
    if (outgoing.reusedSocket && codeOf(error) === "ECONNRESET") return send(url, { ...sent, agent: false }, egress);
    throw error;
  });
}

function responseTo(outgoing: ClientRequest, { body }: Sent): Promise<IncomingMessage> {
  if (!outgoing.hasHeader("user-agent")) outgoing.setHeader("user-agent", "metamend");
  return new Promise((resolve, reject) => outgoing.on("response", resolve).on("error", reject).end(body));
}

/** Why a request got no reply. */
export function networkProblem(error: unknown, timeoutSeconds: number): string {
  if (error instanceof Error && /^(Timeout|Abort)Error$/.test(error.name)) {
    return `no answer within ${timeoutSeconds} s`;
  }
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause).replace(/\.$/, "");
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
