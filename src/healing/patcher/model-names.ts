import { type Claim, kindOf } from "../../claims/claim.js";
import { isEveryday } from "../../referee/language/phrases.js";
import { keysIn, tag } from "../../referee/language/tagging.js";
import type { Assignment } from "./assignment.js";

/** What a model replies where the questions give no name. */
export const NO_NAME = "?";
const MAX_WORDS = 6;

/** With `<name 1>` and so on where the evidence gives no name, for a model to fill in. */
export function withPlaceholders(claim: Claim): Claim {
  const kind = kindOf(claim);
  return (
    kind.named?.(
      claim,
      (kind.slots?.(claim) ?? []).map(({ name }, i) => name ?? `<name ${i + 1}>`),
    ) ?? claim
  );
}

/** The claim with a model's names, or the objection to one. A name has only words that a question or a reviewer used. */
export function withNames(claim: Claim, given: readonly string[], { questions, recall }: Assignment): Claim | string {
  const kind = kindOf(claim);
  const slots = kind.slots?.(claim) ?? [];
  const said = [
    ...questions.map(({ question }) => question),
    ...recall.own.map(({ reason }) => reason),
    ...slots.map(({ name }) => name ?? ""),
  ];
  const known = new Set(said.flatMap(keysIn));
  const names = slots.map(({ name }, i) => (given[i]?.trim() === NO_NAME ? null : given[i]?.trim() || name));
  for (const [i, name] of names.entries()) {
    if (name === null || name === slots[i]?.name) continue;
    const words = tag(name);
    if (words.length > MAX_WORDS || /["`<>\p{Cc}]/u.test(name)) return `name ${i + 1} is no short phrase`;
    const isOwn = words.some((word) => !isEveryday(word) && !keysIn(word.text).some((key) => known.has(key)));
    if (isOwn) return `name ${i + 1} has a word that none of the questions has`;
  }
  return kind.named?.(claim, names) ?? claim;
}
