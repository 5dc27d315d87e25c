import { count, shorten } from "../core/prose.js";
import { NO_USAGE } from "../core/usage.js";
import { OversizedReply } from "../io/net/reply-limit.js";
import type { Agent } from "./agent.js";

const MAX_SQL_CHARACTERS = 500_000;
const MAX_ASSUMPTION_CHARACTERS = 1000;
const MAX_CONTEXT_CHARACTERS = 1_000_000;

/** Keeps any agent's answers to a size that can be judged, diagnosed and stored. */
export function bounded(agent: Agent): Agent {
  return {
    label: agent.label,
    async answer(request) {
      const answer = await agent.answer(request);
      const { sql, clarify, assumptions, context, usage = NO_USAGE } = answer;
      if (sql && sql.length > MAX_SQL_CHARACTERS) {
        const problem = new OversizedReply(count(MAX_SQL_CHARACTERS, "character"), "The agent's SQL");
        throw Object.assign(problem, { usage });
      }
      return {
        ...answer,
        ...(clarify && { clarify: shorten(clarify, MAX_ASSUMPTION_CHARACTERS) }),
        assumptions: assumptions.map((text) => shorten(text, MAX_ASSUMPTION_CHARACTERS)),
        ...(context && context !== request.context.text && { context: storable(context) }),
      };
    },
  };
}

/** A part of a context would make facts look unseen, so one that is too long is not known. Postgres stores no NUL. */
function storable(context: string): string | null {
  return context.length > MAX_CONTEXT_CHARACTERS ? null : context.replaceAll("\0", " ");
}
