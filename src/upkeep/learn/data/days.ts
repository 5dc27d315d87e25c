import { isFarDate } from "../../../referee/experiments/lacked.js";
import type { Literal } from "../../../sql/quoting.js";
import type { ColumnProfile } from "./profile.js";

export const DAY_MS = 86_400_000;

export interface Span {
  readonly first: string;
  readonly last: string;
}

export function isIsoDay({ value }: Literal): boolean {
  return /^\d{4}-\d\d-\d\d([ T]|$)/.test(value);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to.slice(0, 10)) - Date.parse(from.slice(0, 10))) / DAY_MS;
}

/** The first and last real day of a column of dates or times, whether its type is a time or text. */
export function spanOf({ lowest, highest }: ColumnProfile): Span | undefined {
  if (![...lowest, ...highest].every(isIsoDay)) return undefined;
  const [first, last] = [lowest, highest].map((end) => end.find((day) => !isFarDate(day))?.value.slice(0, 10));
  return first && last ? { first, last } : undefined;
}
