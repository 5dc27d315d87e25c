import { NO_USAGE, type Usage } from "./usage.js";

/**
 * Who reads a message. In a browser, the `operator` has the project's file and the server's environment, and no
 * command line. A `member` has an account's workspace, and so only its pages.
 */
export type Audience = "terminal" | "operator" | "member";

/** What to do next, in the words of each audience. */
export interface Step {
  /** Without the program's name: `catalog sync`. */
  readonly command?: string;
  /** For a terminal, with `{}` where the command stands: `Fill it from the warehouse with {}.` */
  readonly sentence: string;
  /** For a browser. With none, a page says only what was wrong, or shows a button. */
  readonly web?: string;
  /** For the operator's workspace in a browser, where that differs. */
  readonly operator?: string;
  /** A driver's or the system's own words for the cause. They mean little to a member. */
  readonly detail?: string | undefined;
}

/** A change to the setup, which the operator makes in a file or a variable, and a member on a page. */
export function inSetup(operator: string, web: string): Step {
  return { sentence: operator, operator, web };
}

/** Advice that suits everyone. */
export function forAnyone(sentence: string): Step {
  return { sentence, web: sentence };
}

/** `instead` is what a member can do about one of the operator's limits. */
export function raiseLimit(setting: string, instead: string): Step {
  return inSetup(
    `Raise limits.${setting} in metamend.yaml.`,
    `${instead}, or ask this server's operator to allow more.`,
  );
}

/** For work that one of the operator's limits has cut short. */
export function pastLimit(setting: string): Step {
  return { ...inSetup("", "This server's operator can allow more."), detail: `limits.${setting}` };
}

/** The step, and then one more sentence for everyone. */
export function followedBy(step: Step, more: string): Step {
  const add = (first: string | undefined): string => `${first ?? ""} ${more}`.trim();
  return { ...step, sentence: add(step.sentence), web: add(step.web), operator: add(step.operator ?? step.web) };
}

/** A problem with its step, as one audience is told it. JSON and the library word it as the terminal does. */
export function withStep(problem: string, step: Step | undefined, audience: Audience = "terminal"): string {
  if (!step) return problem;
  const next = {
    terminal:
      step.command === undefined ? step.sentence : step.sentence.replace("{}", () => `"metamend ${step.command}"`),
    operator: step.operator ?? step.web,
    member: step.web,
  }[audience];
  const detail = audience === "member" ? undefined : step.detail;
  return `${detail ? `${problem.replace(/\.$/, "")} (${detail}).` : problem} ${next ?? ""}`.trim();
}

/** One result of some work. A warning or a failure has its advice. */
export interface Remark {
  readonly tone: "good" | "warn" | "bad";
  readonly text: string;
  readonly step?: Step | undefined;
}

/** An error that is shown to the user as one message, with no stack trace. The message is the problem and its step. */
export abstract class MetamendError extends Error {
  constructor(
    /** A stable name for scripts, such as `file_not_found`. */
    readonly code: string,
    /** What was wrong, in words that suit a page too. It names no command, flag, setting or variable. */
    readonly problem: string,
    readonly step?: Step,
  ) {
    super(withStep(problem, step));
  }

  toldTo(audience: Audience): string {
    return withStep(this.problem, this.step, audience);
  }

  /** For an error whose message will be kept as text, in an attempt or a trial. */
  wordedFor(audience: Audience | undefined): this {
    if (audience) this.message = this.toldTo(audience);
    return this;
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
