import type { AttemptLog } from "./attempt-log.js";
import type { Examined } from "./examiner.js";
import type { Slot } from "./run-log.js";

/** How long an attempt that cost nothing may wait to share a transaction with the next. */
const LINGER_MILLISECONDS = 100;

/** Stores a run's attempts. One that was paid for is stored before its worker goes on. */
export class AttemptWriter {
  readonly #log: AttemptLog;
  readonly #run: string;
  #waiting: (Slot & Examined)[] = [];
  #writing: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(log: AttemptLog, run: string) {
    this.#log = log;
    this.#run = run;
  }

  /** Rejects if this write or an earlier one failed. */
  add(made: Slot & Examined): Promise<void> {
    this.#waiting.push(made);
    if (made.attempt.usage.calls > 0) return this.flush();
    // A failure is kept in `#writing`, for the next caller.
    this.#timer ??= setTimeout(() => this.flush().catch(() => {}), LINGER_MILLISECONDS);
    return this.#writing;
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(async () => {
      const batch = this.#waiting;
      this.#waiting = [];
      if (batch.length > 0) await this.#log.save(this.#run, batch);
    });
    return this.#writing;
  }
}
