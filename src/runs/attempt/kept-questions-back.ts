import type { Answer } from "../../agent/agent.js";
import { isFunctionWord, words } from "../../core/words.js";
import { MASK } from "../../privacy/contents.js";
import type { Privacy } from "../../privacy/privacy.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** A question back may quote a row that the agent looked up, as in "Do you mean Ann Lee or Ann Low?" */
export async function withMaskedAsking<A extends Answer>(answer: A, question: string, privacy: Privacy): Promise<A> {
  const { askedBack, steps = [], sql } = answer;
  if (!askedBack) return answer;
  // A step that does not say what came back may have read as much as one that does.
  const read = steps.map((step) => ({ ...step, output: step.output ?? "?" }));
  const screened = await privacy.maskSteps(read, question);
  const withheld = read.filter((_, i) => screened[i]?.output === MASK);
  const [seen, given] = [new Set(withheld.flatMap(({ output }) => words(output))), new Set(words(question))];
  const hide = (word: string, at: number, text: string): string => {
    const isName = /^\p{Lu}/u.test(word) && !/(^|[.?!]\s)$/.test(text.slice(0, at));
    const own = words(word).filter((part) => !given.has(part) && !isFunctionWord(part));
    return own.some((part) => isName || seen.has(part)) ? MASK : word;
  };
  const queries = [sql, ...steps.map((step) => step.sql)].flatMap((query) => query ?? []);
  const mask = (text: string): string => {
    const safe = privacy.maskText(text, queries);
    return withheld.length > 0 ? safe.replace(WORD, hide) : safe;
  };
  return { ...answer, askedBack: askedBack.map((one) => ({ ...one, clarify: mask(one.clarify) })) };
}
