import { unique } from "../../core/collections.js";
import { type Target, targetName } from "../../core/names.js";
import { contentStems, mentions } from "../../core/words.js";
import { bareName } from "../../sql/atoms/term.js";
import { type Answers, asPhrase, type FormBox, sentences } from "../form.js";
import type { ClaimKind, OpenQuestion } from "../kind.js";
import { hasName, quoted } from "../text.js";

const MOST_PHRASES = 3;

/** What people read a column or a table for, and which look-alike they do not read for that. */
export interface PurposeClaim extends Target {
  readonly kind: "purpose";
  /** Questions' words for it. */
  readonly phrases: readonly string[];
  readonly insteadOf: string | null;
  /** From an owner: what it holds or one row of it is, and what the look-alike is for. */
  readonly holds?: string | undefined;
  readonly otherFor?: string | undefined;
}

export const purpose: ClaimKind<PurposeClaim> = {
  lack: (claim) =>
    claim.insteadOf
      ? `nothing in the catalog tells ${targetName(claim)} from ${claim.insteadOf}`
      : claim.phrases.length > 0
        ? `nothing in the catalog says that ${targetName(claim)} is read for ${quoted(claim.phrases)}`
        : `nothing in the catalog says what ${targetName(claim)} is for`,

  say: ({ table, column, phrases, insteadOf, holds, otherFor }) =>
    sentences(
      holds && `${column === null ? "One row is" : "Holds"} ${holds}.`,
      phrases.length > 0 && `Use ${column ?? table}${insteadOf ? `, not ${insteadOf},` : ""} for ${quoted(phrases)}.`,
      otherFor && `Use ${insteadOf} for "${otherFor}".`,
    ) || undefined,

  ask(claim) {
    if (purpose.say(claim, "")) return undefined;
    const name = targetName(claim);
    if (claim.insteadOf) return askWhich(name, claim.insteadOf);
    return claim.column === null
      ? { question: `What is one row of ${name}?`, form: { boxes: [{ id: "holds", label: "One row is" }] } }
      : { question: `What does ${name} hold?`, form: { boxes: [{ id: "holds", label: "It holds" }] } };
  },

  answered(asked, answers) {
    const claim = { ...asked, ...usesIn(answers), holds: answers.get("holds") };
    return { claim, text: purpose.say(claim, "") ?? "" };
  },

  isStated: ({ phrases, insteadOf, holds }, passage) =>
    (insteadOf !== null && hasName(passage, bareName(insteadOf))) ||
    (holds !== undefined && mentions(passage, holds)) ||
    phrases.some(
      (phrase) =>
        mentions(passage, phrase) &&
        (insteadOf === null || contentStems(passage).length > contentStems(phrase).length + 1),
    ),

  merge: (a, b) => ({ ...a, phrases: mergePhrases(a.phrases, b.phrases), insteadOf: a.insteadOf ?? b.insteadOf }),
  slots: (claim) => [{ about: `what people read ${targetName(claim)} for`, name: claim.phrases[0] ?? null }],
  named: (claim, [name]) => ({ ...claim, phrases: name ? mergePhrases([name], claim.phrases.slice(1)) : [] }),
  reasoning: "The expected query reads it where the question has these words. Check that this always holds.",
  confidence: 0.7,
};

export function mergePhrases(a: readonly string[], b: readonly string[]): string[] {
  return unique([...a, ...b], (phrase) => contentStems(phrase).join()).slice(0, MOST_PHRASES);
}

/** The question about two look-alikes. */
export function askWhich(name: string, other: string, ...more: readonly FormBox[]): OpenQuestion {
  const boxes = [
    { id: "for", label: `Use ${name} for`, hint: "In the words that people ask with." },
    { id: "other-for", label: `Use ${other} for` },
  ];
  return { question: `When should ${name} be used, and when ${other}?`, form: { boxes: [...more, ...boxes] } };
}

export function usesIn(answers: Answers): Pick<PurposeClaim, "phrases" | "otherFor"> {
  const [own, other] = [answers.get("for"), answers.get("other-for")];
  return { phrases: own ? [asPhrase(own)] : [], otherFor: other && asPhrase(other) };
}
