import { forAnyone, type InputError, type Step } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { fileError } from "../files/file-error.js";

// A file's size says little about the memory and the stack that it takes once parsed, so its shape has bounds too.

export const MAX_DEPTH = 200;

/** The most items that a file's list may have. */
export interface ItemLimit {
  readonly count: number;
  /** What is wrong with a longer one. */
  readonly problem: string;
  readonly step: Step;
}

const MAX_RECORDS = 1_000_000;
export const ANY_RECORDS: ItemLimit = {
  count: MAX_RECORDS,
  problem: `the file has more than ${count(MAX_RECORDS, "record")}.`,
  step: forAnyone("Split it."),
};

export function tooManyItems(path: string, { problem, step }: ItemLimit): InputError {
  return fileError(path, null, problem, "limit_exceeded", step);
}

/** Gives the function to call for each item, which throws at the first one too many. */
export function itemCounter(path: string, limit: ItemLimit = ANY_RECORDS): () => void {
  let items = 0;
  return () => {
    if (++items > limit.count) throw tooManyItems(path, limit);
  };
}

export function tooManyValues(path: string, line: number | null, most: number, advice: string): InputError {
  return fileError(path, line, `it holds more than ${count(most, "value")}. ${advice}`, "limit_exceeded");
}

export function tooDeep(path: string, line: number | null): InputError {
  const problem = `lists and objects are nested more than ${MAX_DEPTH} deep. Check that the file is not damaged.`;
  return fileError(path, line, problem, "limit_exceeded");
}

/** True of a value that contains itself, too. */
export function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((item) => isTooDeep(item, room - 1));
}
