import { NO_USAGE, type Usage } from "./usage.js";

/** What to do next, for someone who has a terminal. A page leaves it out, or shows a button for it. */
export interface Step {
  /** Without the program's name: `catalog sync`. */
  readonly command: string;
  /** With `{}` where the command stands: `Fill it from the warehouse with {}.` */
  readonly sentence: string;
}

/** As the terminal, JSON and the library word a problem. */
export function withStep(problem: string, step: Step | undefined): string {
  return step ? `${problem} ${step.sentence.replace("{}", () => `"metamend ${step.command}"`)}`.trim() : problem;
}

/** An error that is shown to the user as one message, with no stack trace. The message is the problem and its step. */
export abstract class MetamendError extends Error {
  constructor(
    /** A stable name for scripts, such as `file_not_found`. */
    readonly code: string,
    /** What was wrong, in words that suit a page too. It names no command. */
    readonly problem: string,
    readonly step?: Step,
  ) {
    super(withStep(problem, step));
  }
}

/** The user's command, file or setting is wrong. */
export class InputError extends MetamendError {}

/** Bad input in one field of a form. */
export class FieldError extends InputError {
  constructor(
    readonly field: string,
    problem: string,
  ) {
    super("invalid_field", problem);
  }
}

/** The request was understood, and a rule forbids it. */
export class RefusedError extends MetamendError {}

/** Something that Metamend depends on did not answer. Never evidence about the agent or the catalog. */
export class OutageError extends MetamendError {
  /** The calls that were made before it was given up. They are paid for all the same. */
  usage: Usage = NO_USAGE;
}

/** An outage that every further call would meet too, such as a bad key or a spent quota. It stops a run. */
export class LastingOutageError extends OutageError {}

/** A call was not made, because its run was stopped or has spent its budget. */
export class Halted extends LastingOutageError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` that Node and the drivers put on their errors. */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Whether a model turned the request down. That may be about one question, or about all of them. */
export function isTurnedDown({ code }: OutageError): boolean {
  return code === "model_refused" || code === "model_prompt_cut";
}

/** Whether something is down. A blocked, cut or garbled reply is about its own question, and says nothing of the next. */
export function isDown(outage: OutageError): boolean {
  return outage instanceof LastingOutageError || /unavailable|rate_limit/.test(outage.code);
}
