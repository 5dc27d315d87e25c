import pLimit, { type LimitFunction } from "p-limit";
import { InputError, OutageError } from "../../core/errors.js";
import type { ProcessSetup } from "./protocol.js";
import { LimitReached, QueryProcess } from "./query-process.js";

interface Member {
  readonly child: QueryProcess;
  readonly opened: Promise<void>;
  readonly users: Set<Use>;
}

/** One request's time in a process. */
export interface Use {
  /** Nothing else may run in its process meanwhile. */
  readonly alone: boolean;
  /** Something else did. */
  shared: boolean;
}

/** Query processes, started as they are needed. Each takes over 100 MB, so where the engine allows, two queries share one. */
export class ProcessPool {
  readonly #setup: ProcessSetup;
  readonly #turn: LimitFunction;
  readonly #lanes: number;
  #members: Member[] = [];
  #closed = false;

  constructor(setup: ProcessSetup, queriesAtOnce: number) {
    this.#setup = setup;
    this.#turn = pLimit(queriesAtOnce);
    this.#lanes = setup.source.engine === "sqlite" ? 1 : 2;
  }

  /** Starts the first, so that a missing, locked or damaged file is reported before any work starts. */
  open(): Promise<void> {
    return this.#start().opened;
  }

  use<T>(use: Use, work: (child: QueryProcess) => Promise<T>): Promise<T> {
    return this.#turn(async () => {
      this.#members = this.#members.filter(({ child, users }) => child.alive || users.size > 0);
      const hasRoom = ({ child, users }: Member): boolean =>
        child.alive && users.size < (use.alone ? 1 : this.#lanes) && ![...users].some(({ alone }) => alone);
      const { child, opened, users } = this.#members.find(hasRoom) ?? this.#start();
      users.add(use);
      if (users.size > 1) for (const other of users) other.shared = true;
      try {
        await opened.catch((error: unknown) => {
          // It opened before, so whatever stops it now is an outage and not the user's mistake.
          throw error instanceof InputError ? new OutageError("warehouse_unavailable", error.message) : error;
        });
        return await work(child);
      } finally {
        users.delete(use);
      }
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#members.map(({ child }) => child.kill()));
  }

  #start(): Member {
    if (this.#closed) throw new OutageError("warehouse_unavailable", "The warehouse was closed.");
    const child = new QueryProcess();
    const open = async (): Promise<void> => {
      try {
        await child.ask({ type: "open", setup: this.#setup });
      } catch (error) {
        await child.kill();
        if (!(error instanceof LimitReached)) throw error;
        throw new InputError(
          "limit_exceeded",
          `${this.#setup.source.path} is too large to load. Convert it to Parquet.`,
        );
      }
    };
    const member = { child, opened: open(), users: new Set<Use>() };
    this.#members.push(member);
    return member;
  }
}
