import type { AgentRequest, Answer } from "../../agent/agent.js";
import { isFunctionWord, words } from "../../core/words.js";
import { MASK } from "../../privacy/contents.js";
import type { Privacy } from "../../privacy/privacy.js";
import type { TypedNames } from "../../privacy/typed-names.js";
import type { Obtained } from "./record-attempt.js";

/** A mask is met whole, so that a stored text can be masked again. */
const WORD = /\[masked\]|[\p{L}\p{M}\p{N}]+/gu;
const LONG_NUMBER = /\d{5}/;

/** An agent's own words may quote a row that it looked up, as in "Do you mean Ann Lee or Ann Low?" */
export async function withMaskedWords(
  answer: Obtained,
  { question, context: sent }: AgentRequest,
  privacy: Privacy,
  names: TypedNames,
): Promise<Obtained> {
  const { askedBack, assumptions, context } = answer;
  // One that comes from the store has been masked, or was Metamend's own.
  const own = answer.seen || context === sent.text ? undefined : context;
  if (!askedBack && assumptions.length === 0 && !own) return answer;
  const mask = await maskFor(answer, question, privacy);
  // It may have read a name in a step that it does not report.
  const kept = (text: string): Promise<string> => names.maskNew(mask(text), question);
  const asked = askedBack?.map(async (one) => ({ ...one, clarify: await kept(one.clarify) }));
  const [assumed, back] = await Promise.all([Promise.all(assumptions.map(kept)), asked && Promise.all(asked)]);
  return {
    ...answer,
    assumptions: assumed,
    ...(back && { askedBack: back }),
    ...(own && { maskedContext: mask(own, sent.text) }),
  };
}

async function maskFor({ steps = [], sql }: Answer, question: string, privacy: Privacy) {
  // A step that does not say what came back may have read as much as one that does.
  const read = steps.map((step) => ({ ...step, output: step.output ?? "?" }));
  const screened = await privacy.maskSteps(read, question);
  const withheld = read.filter((_, i) => screened[i]?.output === MASK);
  const seen = new Set(withheld.flatMap(({ output }) => words(output)));
  const queries = [sql, ...steps.map((step) => step.sql)].flatMap((query) => query ?? []);
  return (text: string, known = ""): string => {
    const safe = privacy.maskText(text, queries);
    if (withheld.length === 0) return safe;
    const given = new Set(words(`${question} ${known}`));
    return safe.replace(WORD, (word, at: number) => {
      const isTelling = LONG_NUMBER.test(word) || isName(word, at, safe);
      const own = words(word).filter((part) => !given.has(part) && !isFunctionWord(part));
      return word !== MASK && own.some((part) => isTelling || seen.has(part)) ? MASK : word;
    });
  };
}

/** A capital that opens a sentence shows a name only where the next word has one too. */
function isName(word: string, at: number, text: string): boolean {
  if (!/^\p{Lu}/u.test(word)) return false;
  const opens = at === 0 || /^[.?!]\s$/.test(text.slice(Math.max(0, at - 2), at));
  return !opens || /^ \p{Lu}\p{Ll}/u.test(text.slice(at + word.length, at + word.length + 3));
}
