import { FieldError } from "../core/errors.js";

/** A form would have replaced something that its sender never saw. With `revision` it can be sent again. */
export class ChangedError extends FieldError {
  constructor(
    readonly revision: string,
    problem: string,
  ) {
    super("revision", problem);
  }
}

/**
 * Refuses a change that was made to another revision than the stored one. Call it in the transaction that saves.
 * A caller that names no revision replaces whatever there is. `problem` says what is stored now.
 */
export function requireRevision(shown: string | undefined, now: string, problem: string): void {
  if (shown !== undefined && shown !== now) throw new ChangedError(now, problem);
}
