import { InvalidArgumentError, Option } from "commander";
import { shellWord } from "../io/command.js";
import type { Cli } from "./command.js";

// Flags that several commands have, and the readers of their values.

export const USUAL_PORT = 4280;
export const USUAL_ADDRESS = `http://127.0.0.1:${USUAL_PORT}`;

export const PROPOSAL_ID = "the proposal's id, or the start of it";

export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 to 9999.");
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a port from 0 to 65535.");
}

export const model = (): Option =>
  new Option("--model <SPEC>", "use this model: gemini:NAME, openai:NAME, command:CMD or none");
export const agent = (): Option =>
  new Option("--agent <URL|command:CMD>", "ask your own agent, at this URL or through this command");

export const budget = (): Option =>
  new Option(
    "--budget <CALLS>",
    "make at most this many calls to the model and the agent (default: limits.healCalls)",
  ).argParser(amount(0));

export function amount(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,12}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number${least > 0 ? `, ${least} or more` : ""}.`);
  };
}

/** For a flag that may be given several times. */
export function several(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** Values with commas between them, or the flag several times. */
export function listed(text: string, earlier: readonly string[] = []): string[] {
  const values = text.split(",").flatMap((value) => value.trim() || []);
  if (values.length === 0) throw new InvalidArgumentError("It is empty.");
  return [...earlier, ...values];
}

/** The same, where each value is one of these. */
export function among(choices: readonly string[]): typeof listed {
  return (text, earlier) => {
    const values = listed(text, earlier);
    if (values.every((value) => choices.includes(value))) return values;
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  };
}

/** 0.9, 90 and 90% are the same, and 1 is all. */
function share(text: string): number {
  const [, digits, sign] = /^(\d+\.?\d*|\.\d+)(%)?$/.exec(text.trim()) ?? [];
  const value = Number(digits) / (sign || Number(digits) > 1 ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Give a share such as 0.9, or a percentage such as 90%.");
}

export function withOutcome(command: Cli): Cli {
  return command
    .optionsGroup("Gates and reports:")
    .option("--min-pass <RATE>", "exit with 1 only if the pass rate is under this, such as 90%", share)
    .option(
      "--baseline <RUN_OR_FILE>",
      'exit with 1 if a question broke since this run, or went unanswered or unjudged: an id, "last" or a JSON report',
    )
    .option("--allow-noise", "with --baseline, fail only if the pass rate fell by more than chance explains")
    .option("--report <FILE>", "write a .json, .md, .html, .csv or JUnit .xml report (repeatable)", several)
    .option("--junit <FILE>", "write JUnit XML to this file, whatever its name ends in");
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A flag as it would be typed again, with a space before it. Empty if it was not given. */
export function asTyped(name: string, value: string | number | boolean | readonly string[] | undefined): string {
  if (value === undefined) return "";
  return value === true ? ` ${flagOf(name)}` : ` ${flagOf(name)} ${shellWord([value].flat().join(","))}`;
}
