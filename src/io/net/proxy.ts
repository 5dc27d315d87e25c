import http, { type ClientRequest, type RequestOptions } from "node:http";
import https from "node:https";
import { isIP, type Socket } from "node:net";
import { connect } from "node:tls";
import { InputError } from "../../core/errors.js";
import type { Environment } from "../command.js";
import { allowsHost, hostOf } from "./fence.js";

export const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

/** To a proxy, these would name its own machine and not this one. */
const LOOPBACK = ["localhost", "127.0.0.0/8", "::1"];

/** The proxy that the environment names for this URL, if any. As in curl, a variable in lower case comes first. */
export function proxyFor(url: URL, env: Environment): { url: URL; variable: string } | undefined {
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = read(variable);
  if (given === "" || [...LOOPBACK, ...read("NO_PROXY").split(/[\s,]+/)].some((entry) => covers(entry, url)))
    return undefined;
  const address = given.includes("://") ? given : `http://${given}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new InputError("invalid_url", `${variable} must be a URL that starts with http:// or https://`);
  return { url: new URL(address), variable };
}

/** An entry of `NO_PROXY` is `*`, a domain with all that is under it, an address or a range, and may have a port. */
function covers(entry: string, url: URL): boolean {
  const [, written = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port !== undefined && port !== portOf(url)) return false;
  const [name, host] = [written.replace(/^\*?\.|^\[|\]$/g, ""), hostOf(url)];
  return name === "*" || allowsHost([name, `*.${name}`], host, isIP(host) ? host : undefined);
}

function portOf(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}

export function startRequest(url: URL, options: RequestOptions): ClientRequest {
  return (url.protocol === "https:" ? https : http).request(url, options);
}

/**
 * `target` is the host that the proxy is to connect to: the URL's own, or an address of it. HTTPS is tunnelled, so
 * that the proxy sees none of it. Where a proxy hangs up on that, undici's agent asks again without end.
 */
export async function requestThrough(
  proxy: URL,
  url: URL,
  target: string,
  sent: RequestOptions,
): Promise<ClientRequest> {
  const authority = `${isIP(target) === 6 ? `[${target}]` : target}:${portOf(url)}`;
  const options = { ...sent, headers: { host: url.host, ...sent.headers } };
  if (url.protocol === "http:")
    return ask(proxy, { ...options, path: `http://${authority}${url.pathname}${url.search}` });
  const asking = ask(proxy, { method: "CONNECT", path: authority, headers: { host: authority }, signal: sent.signal });
  const socket = await new Promise<Socket>((resolve, reject) => {
    asking.on("connect", ({ statusCode }, tunnel) => {
      if (statusCode === 200) return resolve(tunnel);
      tunnel.destroy();
      reject(new Error(`HTTP ${statusCode}`));
    });
    asking.on("error", reject).end();
  });
  const host = hostOf(url);
  const createConnection = (): Socket => connect({ socket, host, servername: isIP(host) ? undefined : host });
  return https.request(url, { ...options, createConnection });
}

function ask(proxy: URL, options: RequestOptions): ClientRequest {
  const { origin, username, password } = proxy;
  // Node would check the proxy's certificate against the Host header, which names the target.
  const own = { ...options, agent: false, servername: isIP(hostOf(proxy)) ? "" : hostOf(proxy) };
  const asking = startRequest(new URL(origin), own);
  const login = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`).toString("base64");
  return username ? asking.setHeader("proxy-authorization", `Basic ${login}`) : asking;
}
