import { type AgentStep, MAX_STEPS } from "../../agent/steps.js";
import { shorten } from "../../core/prose.js";
import type { Privacy } from "../../privacy/privacy.js";

const LIMITS = { tool: 60, sql: 4000, input: 500, output: 2000, error: 400 } as const;
/** Once an attempt's steps have this many characters, each further text is cut to `BRIEF`. */
const ROOM = 40_000;
const BRIEF = 200;
/** A text is masked with this much more than is kept, so that no secret or address is met in part. */
const OVERLAP = 1000;

/** The steps as they are stored and diagnosed: masked, and of a bounded size. Undefined where there are none. */
export async function keptSteps(
  steps: readonly AgentStep[] | undefined,
  question: string,
  privacy: Privacy,
): Promise<AgentStep[] | undefined> {
  if (!steps?.length) return undefined;
  // An output stays whole until it is masked, since a later step may quote any part of it.
  const roughly = steps
    .slice(0, MAX_STEPS)
    .map((step) => cut(step, (field) => (field === "output" ? Number.POSITIVE_INFINITY : LIMITS[field] + OVERLAP)));
  let room = ROOM;
  return (await privacy.maskSteps(roughly, question)).map((step) => {
    const kept = cut(step, (field) => Math.min(LIMITS[field], room > 0 ? ROOM : BRIEF));
    room -= JSON.stringify(kept).length;
    // Nothing could tell later where the result of a part of a query came from.
    return kept.sql === step.sql || kept.output === undefined ? kept : { ...kept, output: undefined };
  });
}

function cut(step: AgentStep, limit: (field: keyof typeof LIMITS) => number): AgentStep {
  const texts = (["tool", "sql", "input", "output", "error"] as const).flatMap((field) => {
    const text = step[field];
    return text !== undefined && text.length > limit(field) ? [[field, shorten(text, limit(field))]] : [];
  });
  return { ...step, ...Object.fromEntries(texts) };
}
