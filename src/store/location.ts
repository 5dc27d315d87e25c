import { codeOf, InputError, type MetamendError, messageOf, OutageError } from "../core/errors.js";

export interface PostgresLocation {
  /** Holds the password. */
  readonly url: string;
  readonly schema: string;
  /** Safe to show. */
  readonly label: string;
}

/** A SQLite file's path, or a schema in Postgres. */
export type StoreLocation = string | PostgresLocation;

export function labelOf(location: StoreLocation): string {
  return typeof location === "string" ? location : location.label;
}

/** No message repeats the URL. */
export function parsePostgresUrl(text: string): PostgresLocation {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const invalid = (problem: string): InputError => new InputError("invalid_url", `METAMEND_DATABASE_URL ${problem}`);
  // A raw slash or hash in a password leaves a URL that parses, with part of the password in another place.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || (url.pathname + url.search + url.hash).includes("@"))
    throw invalid(
      "must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE. In the password, write / as %2F, # as %23 and ? as %3F.",
    );
  const schema = url.searchParams.get("schema") ?? "metamend";
  if (!/^[a-z_][a-z0-9_]{0,39}$/.test(schema))
    throw invalid("has a schema that is not up to 40 lower-case letters, digits and underscores.");
  url.searchParams.delete("schema");
  url.searchParams.set("uselibpqcompat", "true");
  return { url: url.href, schema, label: `postgresql://${url.host}${url.pathname}` };
}

// Each list has the starts of codes, since Node, Postgres and SQLite all name a family by how its codes begin.
const NETWORK = ["ECONN", "ETIMEDOUT", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH", "EPIPE"];
const DOWN = [...NETWORK, "08", "53", "55000", "57P"];
/** A wrong login, a missing database, or too few rights. */
const MISCONFIGURED = ["28", "3D000", "42501", "25006"];
const LOCKED = ["SQLITE_BUSY", "SQLITE_LOCKED"];
const SQLITE_FAULTS = ["NOTADB", "CORRUPT", "CANTOPEN", "READONLY", "FULL", "IOERR"].map((name) => `SQLITE_${name}`);
const UNUSABLE = [...SQLITE_FAULTS, "EACCES", "EROFS", "EEXIST", "ENOTDIR"];
/** pg gives its own errors no code, so these few can only be told by their words. */
const DRIVER_DOWN =
  /^Connection terminated|timeout exceeded when trying to connect|connection error and is not queryable/;
const DRIVER_REFUSED = /^SASL|not support SSL/;

/** Puts a fault of the store itself into the user's terms. Undefined for any other error. */
export function storeProblem(error: unknown, location: StoreLocation): MetamendError | undefined {
  const [code, label] = [codeOf(error), labelOf(location)];
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const unusable = new InputError("state_unusable", `${label} cannot be used: ${message}.`);
  const isIn = (starts: readonly string[]): boolean => starts.some((start) => code.startsWith(start));
  if (typeof location === "string") {
    if (!isIn(LOCKED)) return isIn(UNUSABLE) ? unusable : undefined;
    return new InputError("database_locked", `${label} is locked by another program. Let it finish and try again.`);
  }
  if (code === "54000")
    return new InputError("name_too_long", "An id or a name is too long for Postgres, which takes about 2,000 bytes.");
  if (isIn(DOWN) || DRIVER_DOWN.test(message))
    return new OutageError("store_unavailable", `The store at ${label} cannot be reached: ${message}.`, {
      command: "run --resume",
      sentence: "What it has stored is kept, and {} finishes a run.",
    });
  // OpenSSL's many codes for a bad certificate share no start.
  return isIn(MISCONFIGURED) || code.includes("CERT") || DRIVER_REFUSED.test(message) ? unusable : undefined;
}
