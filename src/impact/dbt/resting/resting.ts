import type { Break } from "../../breaks.js";
import type { Cause, Effect } from "../cause.js";

/** A break, before the causes have their numbers. */
export interface Resting extends Omit<Break, "operation"> {
  readonly cause: Cause;
}

export function resting(
  { cause, effect }: { readonly cause: Cause; readonly effect: Effect },
  what: Pick<Break, "kind" | "name" | "text"> & Partial<Pick<Break, "in">>,
): Resting {
  const certain = effect !== "changes" && effect !== "possible";
  return { in: null, ...what, certain, ...(effect === "changes" && { changes: true }), cause };
}
