import { type ClientRequest, type IncomingMessage, type RequestOptions, request } from "node:http";
import { isIP, type Socket } from "node:net";
import { InputError, messageOf } from "../../core/errors.js";
import type { Environment } from "../command.js";
import { allowsHost, hostOf } from "./fence.js";

export const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

/** To a proxy, these would name its own machine and not this one. */
const LOOPBACK = ["localhost", "127.0.0.0/8", "::1"];

/** The proxy that the environment names for this URL, if any. As in curl, a variable in lower case comes first. */
export function proxyFor(url: URL, env: Environment): HttpProxy | undefined {
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = read(variable);
  if (given === "" || [...LOOPBACK, ...read("NO_PROXY").split(/[\s,]+/)].some((entry) => covers(entry, url)))
    return undefined;
  const address = given.includes("://") ? given : `http://${given}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new InputError("invalid_url", `${variable} must be a URL that starts with http:// or https://`);
  return new HttpProxy(new URL(address), variable);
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

/** In each method, `target` is the host that the proxy is to connect to: the URL's own, or an address of it. */
export class HttpProxy {
  readonly #url: URL;
  readonly #variable: string;

  constructor(url: URL, variable: string) {
    this.#url = url;
    this.#variable = variable;
  }

  /** Starts a request that goes through it. One over HTTPS is tunnelled, so that the proxy sees none of it. */
  async request(url: URL, target: string, options: RequestOptions): Promise<ClientRequest> {
    const authority = `${isIP(target) === 6 ? `[${target}]` : target}:${portOf(url)}`;
    const headers = { host: url.host, ...options.headers };
    if (url.protocol === "http:")
      return this.#ask({ ...options, headers, path: `http://${authority}${url.pathname}${url.search}` });
    const [https, tls, host] = [await import("node:https"), await import("node:tls"), hostOf(url)];
    const socket = await this.#tunnel(authority, options.signal);
    const createConnection = (): Socket => tls.connect({ socket, host, servername: isIP(host) ? undefined : host });
    return https.request(url, { ...options, headers, createConnection });
  }

  /** Says that the proxy was on the way, and never its password. */
  failure(problem: unknown): Error {
    const said = messageOf(problem instanceof AggregateError ? problem.errors[0] : problem);
    return new Error(`${said}, through the proxy ${this.#url.host} (${this.#variable})`);
  }

  async #tunnel(authority: string, signal: AbortSignal | undefined): Promise<Socket> {
    const asking = await this.#ask({ method: "CONNECT", path: authority, headers: { host: authority }, signal });
    return new Promise((resolve, reject) => {
      const onAnswer = ({ statusCode }: IncomingMessage, socket: Socket): void => {
        if (statusCode === 200) resolve(socket);
        else {
          socket.destroy();
          reject(new Error(`HTTP ${statusCode}`));
        }
      };
      asking.on("connect", onAnswer).on("error", reject).end();
    });
  }

  async #ask(options: RequestOptions): Promise<ClientRequest> {
    const { origin, protocol, username, password } = this.#url;
    const [host, start] = [hostOf(this.#url), protocol === "https:" ? (await import("node:https")).request : request];
    // Node would check the proxy's certificate against the Host header, which names the target.
    const own = { ...options, agent: false, servername: isIP(host) ? "" : host };
    const asking = start(origin, own);
    const login = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
    return username
      ? asking.setHeader("proxy-authorization", `Basic ${Buffer.from(login).toString("base64")}`)
      : asking;
  }
}
