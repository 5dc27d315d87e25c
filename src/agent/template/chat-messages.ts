import type { Turn } from "../agent.js";

export interface ChatMessage {
  readonly role: "user" | "assistant";
  readonly content: string;
}

const user = (content: string): ChatMessage => ({ role: "user", content });
const assistant = (content: string): ChatMessage => ({ role: "assistant", content });

/** A conversation as a chat, in which the two sides take turns. With `question`, it ends on what is to be answered. */
export function chatMessages(history: readonly Turn[], question?: string): ChatMessage[] {
  const asking = (text: string, before: Turn | undefined): ChatMessage[] =>
    // After a question back, the user's reply stands for the question, which has been put already.
    before && "clarify" in before && before.question === text ? [] : [user(text)];
  const earlier = history.flatMap((turn, i) => [
    ...asking(turn.question, history[i - 1]),
    ...("clarify" in turn
      ? [assistant(turn.clarify), user(turn.clarification)]
      : [assistant(turn.sql === null ? "I cannot answer that." : `\`\`\`sql\n${turn.sql}\n\`\`\``)]),
  ]);
  return question === undefined ? earlier : [...earlier, ...asking(question, history.at(-1))];
}
