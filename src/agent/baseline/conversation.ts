import type { Turn } from "../agent.js";

const GOES_ON = /^\W*(?:(?:and|but|now|then|only|just|what about|how about)\b\W*)+/i;
const ASKS = /^\W*(?:how|what|which|who|list|show)\b/i;

export function askAbout(words: string): string {
  return `What do you mean by "${words}"?`;
}

/**
 * One sentence for a whole conversation. A reply takes the place of the words that were asked about, and a follow-up is
 * added to the question before it, unless it is a question of its own. So it can narrow or group, but never replace.
 */
export function asOneQuestion(question: string, history: readonly Turn[] = []): string {
  let said = "";
  let clarified: string | undefined;
  const add = (words: string): void => {
    const own = (clarified ?? words).replace(said ? GOES_ON : "", "");
    said = said && !ASKS.test(own) ? `${said} ${own}` : own;
    clarified = undefined;
  };
  for (const turn of history) {
    if ("clarify" in turn)
      clarified = `${turn.question.replace(/"(.*)"/.exec(turn.clarify)?.[1] ?? "", "")} ${turn.clarification}`;
    else add(turn.question);
  }
  add(question);
  return said;
}
