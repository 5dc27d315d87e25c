import pLimit, { type LimitFunction } from "p-limit";
import { InputError, OutageError } from "../../core/errors.js";
import type { FileAdapter, FileSetup } from "../adapter.js";
import type { Comment, CommentScript } from "../comments.js";
import { detectSource } from "../source.js";
import {
  pastDeadline,
  type QueryLimits,
  type QueryResult,
  type Unguarded,
  type WarehouseSchema,
} from "../warehouse.js";
import { LimitReached, QueryProcess } from "./query-process.js";

interface Member {
  readonly child: QueryProcess;
  readonly opened: Promise<unknown>;
  readonly users: Set<Use>;
}

/** One request's time in a process. */
interface Use {
  /** Nothing else may run in its process meanwhile. */
  readonly alone: boolean;
  /** Something else did. */
  shared: boolean;
}

const OWN_LIMITS: QueryLimits = { seconds: 60, rows: 1000 };

/** Query processes, started as they are needed. Each takes over 100 MB, so where the engine allows, queries share one. */
export class FileWarehouse implements Unguarded {
  readonly #setup: FileSetup;
  readonly #adapter: FileAdapter;
  readonly #turn: LimitFunction;
  readonly #schemas = new WeakMap<QueryProcess, Promise<WarehouseSchema>>();
  #members: Member[] = [];
  #closed = false;

  constructor(setup: FileSetup, queriesAtOnce: number) {
    this.#setup = setup;
    this.#adapter = detectSource(setup.path);
    this.#turn = pLimit(queriesAtOnce);
  }

  /** Starts the first, so that a missing, locked or damaged file is reported before any work starts. */
  async open(): Promise<void> {
    await this.#start().opened;
  }

  /** A query that shared its process may have been stopped for the other's fault, so it is then run again alone. */
  async query(sql: string, { seconds, rows }: QueryLimits, alone = false): Promise<QueryResult> {
    const use = { alone, shared: false };
    try {
      const result = await this.#use(use, (child) => child.ask({ type: "query", sql, maxRows: rows }, seconds));
      if (result.ok || result.kind !== "memory" || !use.shared) return result;
    } catch (error) {
      if (error instanceof LimitReached && error.limit === "timeout") return pastDeadline(seconds);
      if (!use.shared) {
        if (!(error instanceof LimitReached)) throw error;
        const message = `The query was stopped because it needed more than ${this.#setup.memoryMb} MB.`;
        return { ok: false, kind: "memory", message };
      }
    }
    return this.query(sql, { seconds, rows }, true);
  }

  schema(alone = false): Promise<WarehouseSchema> {
    const use = { alone, shared: false };
    const read = this.#use(use, (child) => this.#schemaIn(child));
    return read.catch((error: unknown) => (use.shared ? this.schema(true) : Promise.reject(error)));
  }

  /** Files are opened read-only, whoever owns them. */
  async writeAccess(): Promise<null> {
    return null;
  }

  async commentScript(comments: readonly Comment[]): Promise<CommentScript> {
    const { commentScript, title } = this.#adapter;
    if (!commentScript) throw new InputError("no_comments", `The warehouse is ${title}, which keeps no comments.`);
    return commentScript(comments, async (sql) => {
      const result = await this.query(sql, OWN_LIMITS);
      if (!result.ok) throw new OutageError("warehouse_unavailable", result.message);
      return result.rows.map((row) => row.map((cell) => (typeof cell === "string" ? cell : null)));
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#members.map(({ child }) => child.kill()));
  }

  #schemaIn(child: QueryProcess): Promise<WarehouseSchema> {
    const known = this.#members.map((one) => one.child.alive && this.#schemas.get(one.child)).find(Boolean);
    if (known) return known;
    const read = child.ask({ type: "schema" });
    if (this.#adapter.holdsSchema) this.#schemas.set(child, read);
    read.catch(() => this.#schemas.delete(child));
    return read;
  }

  #use<T>(use: Use, work: (child: QueryProcess) => Promise<T>): Promise<T> {
    return this.#turn(async () => {
      this.#members = this.#members.filter(({ child, users }) => child.alive || users.size > 0);
      const lanes = use.alone ? 1 : this.#adapter.queriesPerProcess;
      const hasRoom = ({ child, users }: Member): boolean =>
        child.alive && users.size < lanes && ![...users].some(({ alone }) => alone);
      const { child, opened, users } = this.#members.find(hasRoom) ?? this.#start();
      users.add(use);
      if (users.size > 1) for (const other of users) other.shared = true;
      try {
        await opened.catch((error: unknown) => {
          // It opened before, so whatever stops it now is an outage and not the user's mistake.
          throw error instanceof InputError
            ? new OutageError("warehouse_unavailable", error.problem, error.step)
            : error;
        });
        return await work(child);
      } finally {
        users.delete(use);
      }
    });
  }

  #start(): Member {
    if (this.#closed) throw new OutageError("warehouse_unavailable", "The warehouse was closed.");
    const [child, setup] = [new QueryProcess(), this.#setup];
    const opened = child.ask({ type: "open", adapter: this.#adapter.name, setup }).catch(async (error: unknown) => {
      await child.kill();
      if (!(error instanceof LimitReached)) throw error;
      throw new InputError("limit_exceeded", `${setup.path} is too large to load. Convert it to Parquet.`);
    });
    const member = { child, opened, users: new Set<Use>() };
    this.#members.push(member);
    return member;
  }
}
