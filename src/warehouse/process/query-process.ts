import { type ChildProcess, fork } from "node:child_process";
import { InputError, OutageError } from "../../core/errors.js";
import { asRows, type Page } from "../../core/rows/packed-rows.js";
import { type Numbered, OUT_OF_MEMORY, type Part, type Replies, type Reply, type Request } from "./protocol.js";

/** Always the compiled file: this path leads there from both src/ and dist/. */
const ENTRY = new URL("../../../dist/warehouse/process/process-main.js", import.meta.url);

/** The process was ended because of the request that it was serving. */
export class LimitReached extends Error {
  constructor(readonly limit: "timeout" | "memory") {
    super(limit);
  }
}

/** A child process that runs queries. Killing it is the only sure way to stop one, on any engine. */
export class QueryProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  /** Each is given its reply, or nothing if the process ends first. */
  readonly #waiting = new Map<number, (reply?: Reply<never>) => void>();
  readonly #pages = new Map<number, Page[]>();
  #asked = 0;
  #lastWords = "";
  #alive = true;

  constructor() {
    // An empty environment keeps keys out of reach of SQL, and TZ makes results the same on every machine.
    this.#child = fork(ENTRY, {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      execArgv: [],
      env: { TZ: "UTC" },
    });
    this.#child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.#lastWords = (this.#lastWords + text).slice(0, 4000);
    });
    this.#child.on("message", (message: Numbered<Reply<never>> | Part) => {
      if ("page" in message) this.#pages.get(message.id)?.push(copyOf(message.page));
      else this.#waiting.get(message.id)?.(message);
    });
    this.#ended = new Promise((resolve) => {
      const end = (): void => {
        this.#alive = false;
        for (const settle of this.#waiting.values()) settle();
        resolve();
      };
      this.#child.on("close", end).on("error", end);
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  async ask<R extends Request>(request: R, seconds?: number): Promise<Replies[R["type"]]> {
    const id = ++this.#asked;
    const pages: Page[] = [];
    this.#pages.set(id, pages);
    let late = false;
    const expire = (): void => {
      late = true;
      void this.kill();
    };
    const timer = seconds === undefined ? undefined : setTimeout(expire, seconds * 1000);
    const reply = await new Promise<Reply<never> | undefined>((resolve) => {
      this.#waiting.set(id, resolve);
      if (this.#alive) this.#child.send({ id, ...request });
      else void this.#ended.then(() => resolve(undefined));
    });
    clearTimeout(timer);
    this.#waiting.delete(id);
    this.#pages.delete(id);
    if (!reply) throw late ? new LimitReached("timeout") : this.#causeOfEnd();
    if ("value" in reply)
      return reply.packed ? Object.assign(reply.value, { rows: asRows({ ...reply.packed, pages }) }) : reply.value;
    const { input, code, problem, step } = reply.error;
    throw new (input ? InputError : OutageError)(code, problem, step);
  }

  #causeOfEnd(): Error {
    if (this.#lastWords.includes(OUT_OF_MEMORY)) return new LimitReached("memory");
    const cause = /^\w*Error.*/m.exec(this.#lastWords)?.[0] ?? this.#child.signalCode ?? "no reason given";
    return new OutageError("warehouse_unavailable", `The query process ended unexpectedly (${cause}).`);
  }

  kill(): Promise<void> {
    this.#alive = false;
    this.#child.kill("SIGKILL");
    return this.#ended;
  }
}

/** As it arrives, a page is a view that keeps alive all that was read with it. */
function copyOf({ bytes, ends }: Page): Page {
  return { bytes: Buffer.from(bytes), ends: ends.slice() };
}
