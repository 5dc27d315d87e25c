import { type Audience, Halted, LastingOutageError, OutageError, type Step } from "../core/errors.js";
import { addUsage, NO_USAGE } from "../core/usage.js";
import type { Meter, Metered } from "./meter.js";
import { PassingOutageError } from "./provider.js";

export interface Pacing {
  readonly meter: Meter;
  readonly retries: number;
  /** The longest pause, whatever the server asks for. */
  readonly maxWaitSeconds: number;
  /** Who will read of an outage. */
  readonly audience?: Audience;
  /** In place of an outage's own step, for a connection that is not theirs to change. */
  readonly advice?: Step | undefined;
}

/** Calls again after each outage that may pass, and adds up what all the calls took. `word` words the last outage, and `hide` takes secrets out of it. */
export async function retry<T>(
  { meter, retries, maxWaitSeconds, audience, advice }: Pacing,
  call: () => Promise<Metered<T | OutageError>>,
  word: (problem: string, tries: number) => string,
  hide: (text: string) => string,
): Promise<Metered<T>> {
  let [usage, milliseconds] = [NO_USAGE, 0];
  for (let tries = 1; ; tries++) {
    const { outcome, ...took } = await call();
    usage = addUsage(usage, took.usage);
    milliseconds += took.milliseconds;
    if (!(outcome instanceof OutageError)) return { outcome, usage, milliseconds };
    if (outcome instanceof Halted) throw Object.assign(outcome, { usage });
    if (!(outcome instanceof PassingOutageError) || tries > retries) {
      const Outage = outcome instanceof LastingOutageError ? LastingOutageError : OutageError;
      const { code, problem } = outcome;
      const step = outcome.step && (advice ?? outcome.step);
      const told = new Outage(
        code,
        hide(word(problem, tries)),
        step && { ...step, detail: step.detail && hide(step.detail) },
      );
      throw Object.assign(told.wordedFor(audience), { usage });
    }
    await meter.backOff(outcome, tries, maxWaitSeconds);
  }
}
