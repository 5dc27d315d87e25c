import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { list } from "../../core/prose.js";
import type { Environment } from "../../io/command.js";
import { unreadable } from "../../io/files/file-error.js";
import type { Fence } from "../../io/net/fence.js";
import type { ServerAdapter } from "../adapter.js";
import { SERVER_ADAPTERS } from "../adapters.js";
import { type Address, TLS_MODES, type Tls } from "./driver.js";

// Not `new URL`: it refuses passwords as people paste them, with # / ? or @ in them, and its errors repeat the input.
const URL_PARTS =
  /^(\w+)(?:\+\w+)?:\/\/(?:([^:/?]*)(?::(.*))?@)?(\[[^\]]*\]|[^:/?@]*)(?::(\d+))?(?:\/([^?@]*))?(?:\?([^@]*))?$/is;

/** Other clients' spellings of libpq's options and modes. */
const SYNONYMS: Readonly<Record<string, string>> = {
  sslca: "sslrootcert",
  socket: "host",
  disabled: "disable",
  allow: "prefer",
  preferred: "prefer",
  required: "require",
  "verify-identity": "verify-full",
};
const OPTIONS = ["sslmode", "sslrootcert", "sslcert", "sslkey", "host", "user", "password", "options"];
/** Found in pasted URLs, and of no consequence here. */
const IGNORED = ["applicationname", "connecttimeout", "channelbinding", "charset"];

export function isServerUrl(source: string): boolean {
  return /^[a-z][\w+]+:\/\//i.test(source);
}

export function serverAdapter(url: string): ServerAdapter {
  const scheme = /^\w+/.exec(url)?.[0].toLowerCase() ?? "";
  return SERVER_ADAPTERS.find(({ schemes }) => schemes.includes(scheme)) ?? malformed();
}

function malformed(): never {
  const [first, ...others] = SERVER_ADAPTERS.map(({ schemes }) => `${schemes[0]}://`);
  throw badUrl(`must look like ${first}USER:PASSWORD@HOST:PORT/DATABASE, or the same with ${list(others, "or")}`);
}

/** The password as it is written in the URL, and the URL with something else in its place. */
export function splitPassword(url: string, standIn: string): { password: string; url: string } | undefined {
  const [, , user, password] = URL_PARTS.exec(url) ?? [];
  if (password) return { password, url: url.replace(`//${user}:${password}@`, () => `//${user}:${standIn}@`) };
  const [option, start, inQuery] = /([?&]password=)([^&]+)/i.exec(url) ?? [];
  return option && inQuery ? { password: inQuery, url: url.replace(option, () => start + standIn) } : undefined;
}

/** With a fence, the URL is a web user's: it may name no file and no socket, and only an allowed host. */
export function parseAddress(url: string, dir: string, env: Environment, fence?: Fence): Address {
  const [, scheme, user, password, host, port, database, query] = URL_PARTS.exec(url) ?? [];
  if (!scheme) malformed();
  const adapter = serverAdapter(url);
  const options = new Map<string, string>();
  for (const [written, value] of new URLSearchParams(query)) {
    const plain = written.toLowerCase().replace(/[-_]/g, "");
    const name = SYNONYMS[plain] ?? plain;
    if (OPTIONS.includes(name)) options.set(name, value);
    else if (!IGNORED.includes(name)) throw badUrl(`has an unknown option. It takes ${list(OPTIONS)}`);
  }
  const place = {
    host: options.get("host") || decode(host)?.replace(/^\[|\]$/g, "") || "localhost",
    port: Number(port ?? adapter.port),
    database: decode(database),
  };
  if (place.port < 1 || place.port > 65_535) throw badUrl("has a port outside 1 to 65535");
  if (fence) {
    const files = ["sslrootcert", "sslcert", "sslkey"].some((name) => (options.get(name) ?? "system") !== "system");
    if (files || !/^[\w.:-]+$/.test(place.host)) throw badUrl("may not name a file or a socket on this server");
    if (!(options.get("user") ?? user) || !database) throw badUrl("must name a user and a database");
    fence.checkAddress(place.host);
  }
  return {
    ...place,
    lookup: fence?.lookup,
    user: options.get("user") ?? decode(user),
    password: options.get("password") ?? decode(password) ?? env[adapter.passwordVariable],
    tls: readTls(options, dir),
    options: options.get("options"),
    label: `${scheme.toLowerCase()}://${place.host}:${place.port}/${place.database ?? ""}`,
  };
}

function readTls(options: ReadonlyMap<string, string>, dir: string): Tls {
  const pem = (option: string): string | undefined => {
    const path = options.get(option);
    try {
      return path && path !== "system" ? readFileSync(resolve(dir, path), "utf8") : undefined;
    } catch (error) {
      throw unreadable(resolve(dir, path ?? ""), error);
    }
  };
  const written =
    options.get("sslmode")?.toLowerCase().replace("_", "-") ?? (options.has("sslrootcert") ? "verify-full" : "prefer");
  const mode = TLS_MODES.find((known) => known === (SYNONYMS[written] ?? written));
  if (!mode) throw badUrl(`has an unknown sslmode. Use ${list(TLS_MODES, "or")}`);
  const ca = pem("sslrootcert");
  // As in libpq, naming an authority means that it is checked.
  return { mode: mode === "require" && ca ? "verify-ca" : mode, ca, cert: pem("sslcert"), key: pem("sslkey") };
}

function decode(part: string | undefined): string | undefined {
  try {
    return part ? decodeURIComponent(part) : undefined;
  } catch {
    return part;
  }
}

function badUrl(problem: string): InputError {
  return new InputError("invalid_url", `The warehouse's URL ${problem}.`);
}
