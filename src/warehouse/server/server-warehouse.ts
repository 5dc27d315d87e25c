import pLimit, { type LimitFunction } from "p-limit";
import { LastingOutageError, OutageError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { Comment, CommentScript } from "../comments.js";
import {
  pastDeadline,
  type QueryLimits,
  type QueryResult,
  type Unguarded,
  type WarehouseSchema,
} from "../warehouse.js";
import { type Address, type Connection, type Driver, Unsupported } from "./driver.js";
import { serverFailure } from "./failure.js";

/** How long past a deadline the server gets to report it, before the client gives up on the connection. */
const GRACE_SECONDS = 2;
const SCHEMA_SECONDS = 300;
/** How long a pooler may keep a client waiting for a backend. That is no part of a query's own time. */
const QUEUE_SECONDS = 60;

/** A database server, through a small pool of connections. */
export class ServerWarehouse implements Unguarded {
  readonly #address: Address;
  readonly #driver: Driver;
  readonly #otherSchemas: boolean;
  readonly #turn: LimitFunction;
  readonly #idle: Connection[] = [];
  #closed = false;

  constructor(address: Address, driver: Driver, queriesAtOnce: number, scope: Scope) {
    this.#address = address;
    this.#driver = driver;
    this.#otherSchemas = scope.schemas.include.length > 0;
    this.#turn = pLimit(queriesAtOnce);
  }

  async open(): Promise<void> {
    this.#idle.push(await this.#connect());
  }

  async query(sql: string, limits: QueryLimits): Promise<QueryResult> {
    const { seconds } = limits;
    return (await this.#use((connection) => connection.query(sql, limits), seconds)) ?? pastDeadline(seconds);
  }

  async schema(): Promise<WarehouseSchema> {
    const schema = await this.#use((connection) => connection.schema(this.#otherSchemas), SCHEMA_SECONDS);
    if (!schema) throw serverFailure(`listing its tables took more than ${SCHEMA_SECONDS} s`, this.#address);
    return schema;
  }

  async writeAccess(): Promise<string | null> {
    return (await this.#use((connection) => connection.writeAccess(), SCHEMA_SECONDS)) ?? null;
  }

  async commentScript(comments: readonly Comment[]): Promise<CommentScript> {
    const script = await this.#use((connection) => connection.commentScript(comments), SCHEMA_SECONDS);
    if (!script)
      throw serverFailure(`reading its tables' definitions took more than ${SCHEMA_SECONDS} s`, this.#address);
    return script;
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const connection of this.#idle.splice(0)) connection.close();
  }

  /** Undefined if the work took too long. SQL can lift the server's own deadline, so the client keeps one too. */
  #use<T>(work: (connection: Connection) => Promise<T>, seconds: number): Promise<T | undefined> {
    return this.#turn(async () => {
      let connection = this.#idle.pop();
      while (connection && !connection.usable) connection = this.#idle.pop();
      connection ??= await this.#connect();
      const whole = async (): Promise<T> => {
        const result = await work(connection);
        if (connection.usable) await connection.end();
        return result;
      };
      const result = await queued(connection.begin(seconds))
        .then(() => within(seconds + GRACE_SECONDS, whole()))
        .catch((error: unknown) => {
          connection.close();
          throw serverFailure(error, this.#address);
        });
      if (result === undefined || !connection.usable) await this.#abandon(connection);
      else if (this.#closed) connection.close();
      else this.#idle.push(connection);
      return result;
    });
  }

  /** Closing a connection does not stop its query. If cancelling fails too, the server is down. */
  async #abandon(connection: Connection): Promise<void> {
    try {
      await connection.cancel(() => this.#connect());
    } catch (error) {
      throw error instanceof OutageError ? error : serverFailure(error, this.#address);
    } finally {
      connection.close();
    }
  }

  async #connect(): Promise<Connection> {
    const { host, tls } = this.#address;
    try {
      return await this.#session(tls.mode !== "disable" && !host.startsWith("/")).catch((error: unknown) => {
        if (tls.mode !== "prefer" || this.#driver.refusalIn(error) !== "no-tls") throw error;
        return this.#session(false);
      });
    } catch (error) {
      const refusal = this.#driver.refusalIn(error);
      const outage = serverFailure(error, this.#address, refusal);
      const lasting = refusal !== undefined || error instanceof Unsupported || this.#driver.isRefusal(error);
      throw lasting ? new LastingOutageError("warehouse_refused", outage.problem, outage.step) : outage;
    }
  }

  async #session(secure: boolean): Promise<Connection> {
    const connection = this.#driver.create(this.#address, secure);
    try {
      await queued(connection.open());
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }
}

/** Undefined if the work takes longer. */
function within<T>(seconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, seconds * 1000, undefined);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

async function queued(start: Promise<void>): Promise<void> {
  const started = start.then(() => true);
  if (!(await within(QUEUE_SECONDS, started))) throw new Error(`it gave no session within ${QUEUE_SECONDS} s`);
}
