import { unique } from "../../core/collections.js";
import { type Target, targetName } from "../../core/names.js";
import { contentStems, mentions } from "../../core/words.js";
import { bareName } from "../../sql/atoms/term.js";
import type { ClaimKind } from "../kind.js";
import { hasName, quoted } from "../text.js";

const MOST_PHRASES = 3;

/** What people read a column or a table for, and which look-alike they do not read for that. */
export interface PurposeClaim extends Target {
  readonly kind: "purpose";
  /** Questions' words for it. */
  readonly phrases: readonly string[];
  readonly insteadOf: string | null;
}

export const purpose: ClaimKind<PurposeClaim> = {
  lack: (claim) =>
    claim.insteadOf
      ? `nothing in the catalog tells ${targetName(claim)} from ${claim.insteadOf}`
      : `nothing in the catalog says what ${targetName(claim)} is for`,

  say: ({ table, column, phrases, insteadOf }) =>
    phrases.length > 0
      ? `Use ${column ?? table}${insteadOf ? `, not ${insteadOf},` : ""} for ${quoted(phrases)}.`
      : undefined,

  ask(claim) {
    if (claim.phrases.length > 0) return undefined;
    const name = targetName(claim);
    if (claim.insteadOf) return { question: `When should ${name} be used, and when ${claim.insteadOf}?` };
    return { question: claim.column === null ? `What is one row of ${name}?` : `What does ${name} hold?` };
  },

  isStated: ({ phrases, insteadOf }, passage) =>
    (insteadOf !== null && hasName(passage, bareName(insteadOf))) ||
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
