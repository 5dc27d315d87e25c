import type { Agent } from "./agent.js";

/** Replays SQL that was made elsewhere. What its maker saw is not known, and it cannot be asked again. */
export function answersAgent(file: string, answers: ReadonlyMap<string, string | null>): Agent {
  return {
    label: `answers:${file}`,
    answer: async ({ id }) => ({
      sql: answers.get(id) ?? null,
      missing: !answers.has(id),
      confidence: null,
      assumptions: [],
      context: null,
    }),
  };
}
