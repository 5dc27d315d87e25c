import type { Page } from "../core/rows/packed-rows.js";
import type { Dialect } from "../core/schema.js";
import type { Scope } from "../core/scope.js";
import type { Ask, Comment, CommentScript } from "./comments.js";
import type { Driver } from "./server/driver.js";
import type { QueryResult, WarehouseSchema } from "./warehouse.js";

// An adapter imports its engine's library only when it is asked to open something, since each takes long to load.

/** A warehouse that is given by a path. Its queries run in child processes. */
export interface FileAdapter {
  readonly name: string;
  readonly dialect: Dialect;
  /** What it opens, as a message names it. */
  readonly title: string;
  readonly queriesPerProcess: number;
  /** Nothing can change the schema that a process sees while it has the file open, so one read of it is enough. */
  readonly holdsSchema?: true;
  /** `header` is the file's first bytes, as Latin-1, and null for a folder. */
  recognises(path: string, header: string | null): boolean;
  /** Called inside a query process. */
  open(setup: FileSetup): Promise<Engine>;
  /** Where the file keeps comments of its own. */
  commentScript?(comments: readonly Comment[], ask: Ask): Promise<CommentScript>;
  runScript?(path: string, script: string): Promise<void>;
}

export interface FileSetup {
  readonly path: string;
  /** Where an adapter may keep a copy in another format. */
  readonly cacheDir: string;
  readonly memoryMb: number;
  readonly scope?: Scope | undefined;
}

export type SendPage = (page: Page) => Promise<void>;

/** One engine's connection, inside a query process. */
export interface Engine {
  /** It may `send` the first pages of a long result as it reads them, and leave those out of its rows. */
  query(sql: string, maxRows: number, send?: SendPage): Promise<QueryResult>;
  schema(): Promise<WarehouseSchema>;
}

/** A warehouse that is given by a URL. */
export interface ServerAdapter {
  readonly dialect: Dialect;
  /** The usual one first. */
  readonly schemes: readonly string[];
  readonly port: number;
  /** Where the engine's own client looks for a password. */
  readonly passwordVariable: string;
  driver(): Promise<Driver>;
}
