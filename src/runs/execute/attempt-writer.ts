import type { Examined } from "../attempt/examiner.js";
import type { StoredAttempts } from "../stored/stored-attempts.js";
import type { Slot } from "../stored/stored-runs.js";

/** How long a verdict, which costs no call to reach again, may wait to share a transaction with the next. */
const LINGER_MILLISECONDS = 100;

/** Stores a run's attempts. An answer that was paid for is stored at once, before it is judged. */
export class AttemptWriter {
  readonly #attempts: StoredAttempts;
  readonly #run: string;
  readonly #waiting: (Slot & Examined)[] = [];
  #writing: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(attempts: StoredAttempts, run: string) {
    this.#attempts = attempts;
    this.#run = run;
  }

  /** Rejects if this write or an earlier one failed. */
  add(made: Slot & Examined): Promise<void> {
    this.#waiting.push(made);
    if (made.attempt.usage.calls > 0 && made.attempt.verdict === "error") return this.flush();
    // A failure is kept in `#writing`, for the next caller.
    this.#timer ??= setTimeout(() => this.flush().catch(() => {}), LINGER_MILLISECONDS);
    return this.#writing;
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(async () => {
      const batch = this.#waiting.splice(0);
      if (batch.length > 0) await this.#attempts.save(this.#run, batch);
    });
    return this.#writing;
  }
}
