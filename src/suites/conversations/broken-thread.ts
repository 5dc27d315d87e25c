import { likelyMeant } from "../../core/prose.js";
import type { Question } from "../question.js";

/** A trial or a proof asks every earlier turn again, so a long conversation is costly to heal. */
export const MAX_TURNS = 50;

/** The first question whose `follows` leads to no start of a conversation, and why. Two may follow the same turn. */
export function brokenThread(questions: readonly Question[]): { id: string; problem: string } | undefined {
  const later = questions.filter(({ follows }) => follows !== undefined);
  const byId = new Map(later.length > 0 ? questions.map((question) => [question.id, question]) : []);
  for (const { id, follows = "" } of later) {
    if (follows === id) return { id, problem: `"${id}" follows itself.` };
    if (byId.has(follows)) continue;
    const meant = likelyMeant(
      follows,
      [...byId.keys()].filter((other) => other !== id),
    );
    const hint = meant ? ` Did you mean "${meant}"?` : "";
    return { id, problem: `"${id}" follows "${follows}", and no question has that id.${hint}` };
  }
  for (const { id, follows } of later) {
    const path = [id];
    for (let next = follows; next !== undefined; next = byId.get(next)?.follows) {
      if (path.includes(next)) {
        const circle = [...path.slice(path.indexOf(next)), next].map((one) => `"${one}"`).join(" follows ");
        return { id: next, problem: `${circle}, so the conversation has no first turn.` };
      }
      if (path.push(next) > MAX_TURNS)
        return { id, problem: `"${id}" comes after more turns than the ${MAX_TURNS} that a conversation may have.` };
    }
  }
  return undefined;
}
