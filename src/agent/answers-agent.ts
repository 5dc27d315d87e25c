import type { Agent, Answer } from "./agent.js";

/** An answers file that has been read: each question's answer, by its id. */
export type ReadyAnswers = ReadonlyMap<string, Answer>;

const MISSING: Answer = { sql: null, missing: true, confidence: null, assumptions: [], context: null };

/** Replays answers that were made elsewhere. Their maker cannot be asked again. */
export function answersAgent(file: string, answers: ReadyAnswers): Agent {
  return { label: `answers:${file}`, answer: async ({ id }) => ({ ...(answers.get(id) ?? MISSING), final: true }) };
}
