import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import type { Agent } from "undici";
import { InputError } from "../../core/errors.js";

/**
 * Whether a rule lets users reach this host at this address. A rule is `public` for the whole public internet, a
 * host's name with or without a leading `*.`, an address, or a range such as `10.1.0.0/16`. With no address, only a
 * name's own rule counts.
 */
export function allowsHost(rules: readonly string[], host: string, address?: string): boolean {
  const name = host.toLowerCase().replace(/\.$/, "");
  // `process` unwraps an IPv4 address that is written as IPv6.
  const ip = address === undefined ? undefined : ipaddr.process(address);
  return rules.some((written) => {
    const rule = written.toLowerCase();
    if (rule === "public")
      return ip?.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(ipaddr.parseCIDR("2000::/3")));
    if (!ipaddr.isValidCIDR(rule) && !isIP(rule))
      return rule.startsWith("*.") ? name.endsWith(rule.slice(1)) : name === rule;
    const [start, bits] = ipaddr.parseCIDR(isIP(rule) ? `${rule}/${isIP(rule) === 4 ? 32 : 128}` : rule);
    return ip?.kind() === start.kind() && ip.match(start, bits);
  });
}

/** Without the brackets that an IPv6 address has in a URL. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** Keeps a web user's connections to the hosts that the operator allows. */
export class Fence {
  #dispatcher: Agent | undefined;

  constructor(readonly rules: readonly string[]) {}

  /** Refuses an address at once. A name is checked each time it is resolved, so that it cannot change in between. */
  checkAddress(given: string): void {
    const host = given.replace(/^\[|\]$/g, "");
    if (isIP(host) && !allowsHost(this.rules, host, host)) throw refusal(host);
  }

  readonly lookup: LookupFunction = (host, options, done) => {
    lookup(host, { ...options, all: true }, (error, found) => {
      const allowed = (found ?? []).filter(({ address }) => allowsHost(this.rules, host, address));
      const [first] = allowed;
      if (error || !first) done(error ?? refusal(host), "");
      else if (options.all) done(null, allowed);
      else done(null, first.address, first.family);
    });
  };

  /** The host to name to a proxy. It would resolve a name for itself, so unless the name is allowed it gets a checked address. */
  async pin(host: string): Promise<string> {
    if (allowsHost(this.rules, host)) return host;
    return new Promise((resolve, reject) => {
      this.lookup(host, {}, (error, address) => (error ? reject(refusal(host)) : resolve(String(address))));
    });
  }

  /** Follows no redirect, since that would be another host. */
  readonly fetch: typeof fetch = async (input, init) => {
    this.checkAddress(new URL(input instanceof Request ? input.url : input).hostname);
    const undici = await import("undici");
    this.#dispatcher ??= new undici.Agent({ connect: { lookup: this.lookup } });
    // Node's types and undici's describe the same function, each with its own copy of the classes.
    const own = undici.fetch as unknown as (input: unknown, init: object) => Promise<Response>;
    return own(input, { ...init, dispatcher: this.#dispatcher, redirect: "manual" });
  };

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
  }
}

function refusal(host: string): InputError {
  const problem = `This server does not connect to ${host}. Its operator can allow that with server.hosts.`;
  return new InputError("host_refused", problem);
}
