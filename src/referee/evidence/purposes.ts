import { hasName } from "../../claims/text.js";
import { isFunctionWord, stems } from "../../core/words.js";
import { echoOf, takenFor } from "../language/assumptions.js";
import { isEveryday, type Phrase, wholeOf } from "../language/phrases.js";
import { spell, tag } from "../language/tagging.js";
import type { Case } from "../rule.js";
import { namesFigure } from "./measures.js";

/**
 * The question's words for what the agent took a table or column to be. `except`: names whose words say nothing here.
 * `sought` is a figure or the things counted, a time, what a test is for, or only words that nothing else accounts for.
 */
export function phraseFor(
  { question, phrases, assumptions }: Case,
  name: string,
  except: readonly string[],
  sought: "figure" | "time" | "test" | "open",
): string | undefined {
  const said = assumptions
    .filter((text) => name && hasName(text, name))
    .flatMap((text) => takenFor(text, name, question) ?? []);
  const tableKeys = except.flatMap(stems);
  const keys = tag(name.replaceAll("_", " "))
    .flatMap((word) => word.keys)
    .filter((key) => !tableKeys.includes(key));
  const isTelling = (phrase: Phrase): boolean => phrase.words.some((word) => !isEveryday(word));
  const echoed = phrases.find((phrase) =>
    phrase.words.some(
      (word) => !isFunctionWord(word.text.toLowerCase()) && word.keys.some((key) => keys.includes(key)),
    ),
  );
  // "Weight", and not "shipment weight", on the table of shipments.
  const own = echoed && {
    ...echoed,
    words: echoed.words.filter((word) => !word.keys.every((key) => tableKeys.includes(key))),
  };
  if (own) return own.kind === "thing" && isTelling(own) ? wholeOf(own) : (inflected(own, name) ?? spell(own.words));
  if (said[0]) return said[0];
  if (sought === "test")
    return assumptions.flatMap((text) => (hasName(text, name) ? spell(echoOf(text, question)) || [] : []))[0];
  const isRanking = /\b(which|who)\b/i.test(question) && !/\bhow m/i.test(question);
  const asked = phrases.find((phrase) =>
    isRanking && sought === "figure" ? !phrase.role && namesFigure(question, phrase) : phrase.role,
  );
  if (sought === "time") {
    const verb = phrases.find(({ kind, incidental, words }) => kind === "state" && incidental && words[0]?.inflected);
    return verb && [asked ? wholeOf(asked) : [], spell(verb.words)].flat().join(" ");
  }
  const unit = /\bhow many (\p{L}+)/iu.exec(question)?.[1];
  if (sought === "figure" && unit && asked?.role === "measured") return unit;
  const best =
    sought === "open"
      ? phrases.find(({ open, kind, incidental }) => kind === "thing" && open.length > 0 && !incidental)
      : asked;
  return best && (sought === "open" ? spell(best.words.filter((word) => best.open.includes(word))) : wholeOf(best));
}

/** "Billed", as the name has it, for "did we bill". */
function inflected({ words: [verb] }: Phrase, name: string): string | undefined {
  return tag(name.replaceAll("_", " ")).find(({ keys }) => keys.join() === verb?.keys.join())?.text;
}
