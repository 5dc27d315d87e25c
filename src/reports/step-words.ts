import type { AgentStep } from "../agent/steps.js";
import { count } from "../core/prose.js";
import { MASK } from "../privacy/contents.js";

/** How a step ended, in a word or two, and what came back, where that may be shown. */
export interface StepOutcome {
  readonly label: string;
  readonly tone: "plain" | "warn" | "bad";
  readonly text: string | undefined;
}

export function stepOutcome({ sql, output, rows, error }: AgentStep): StepOutcome {
  if (error !== undefined) return { label: "failed", tone: "bad", text: error };
  if (rows === 0) return { label: sql === undefined ? "found nothing" : "no rows", tone: "warn", text: undefined };
  const size = rows !== undefined && count(rows, sql === undefined ? "result" : "row");
  const isWithheld = output === MASK;
  return {
    label: [size, isWithheld && "withheld"].filter(Boolean).join(", "),
    tone: "plain",
    text: isWithheld ? undefined : output,
  };
}
