import type { LookupFunction } from "node:net";
import type { Comment, CommentScript } from "../comments.js";
import type { QueryLimits, QueryResult, WarehouseSchema } from "../warehouse.js";

export const CONNECT_SECONDS = 15;
export const TLS_MODES = ["disable", "prefer", "require", "verify-ca", "verify-full"] as const;

export interface Tls {
  readonly mode: (typeof TLS_MODES)[number];
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
}

export interface Address {
  /** A host's name, or the path of a socket. */
  readonly host: string;
  readonly port: number;
  readonly user: string | undefined;
  readonly password: string | undefined;
  readonly database: string | undefined;
  readonly tls: Tls;
  /** The session's start-up options, such as `-c search_path=marts`. */
  readonly options: string | undefined;
  /** Resolves the host's name, in place of the system's way. */
  readonly lookup?: LookupFunction | undefined;
  /** Safe to show: it has no password. */
  readonly label: string;
}

/** The server is up, and will never do for this URL. The message says why. */
export class Unsupported extends Error {}

/** One connection to a database server. Its methods throw only when the connection or the server has failed. */
export interface Connection {
  /** False once it has failed, or was left in the middle of a result. */
  readonly usable: boolean;
  open(): Promise<void>;
  /** Before and after each piece of work, which is then read-only and has the server's own deadline. */
  begin(seconds: number): Promise<void>;
  end(): Promise<void>;
  query(sql: string, limits: QueryLimits): Promise<QueryResult>;
  /** `others`: read other databases' tables too, on a server where those are its schemas. */
  schema(others: boolean): Promise<WarehouseSchema>;
  writeAccess(): Promise<string | null>;
  commentScript(comments: readonly Comment[]): Promise<CommentScript>;
  /** Stops its query on the server. `connect` opens a second connection, for a protocol that needs one. */
  cancel(connect: () => Promise<Connection>): Promise<void>;
  close(): void;
}

/** Why a server that is up turns a connection away. */
export type Refusal = "login" | "no-password" | "database" | "no-access" | "no-tls";

export interface Driver {
  create(address: Address, secure: boolean): Connection;
  /** Which of these an error from connecting is, if any. */
  refusalIn(error: unknown): Refusal | undefined;
  /** Whether any other error from connecting will come again too, however often it is tried. */
  isRefusal(error: unknown): boolean;
}
