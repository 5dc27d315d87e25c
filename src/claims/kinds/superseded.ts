import type { Target } from "../../core/names.js";
import { bareName } from "../../sql/atoms/term.js";
import type { ClaimKind } from "../kind.js";
import { hasName, quoted } from "../text.js";
import { mergePhrases } from "./purpose.js";

/** Of two tables that hold much the same, people read this one. */
export interface SupersededClaim extends Target {
  readonly kind: "superseded";
  readonly insteadOf: string;
  readonly phrases: readonly string[];
  /** The other table's last day, where this one goes on long after it. */
  readonly stopped: string | null;
}

const WARNING = /deprecat|do not use|obsolete|retired|legacy|no longer|replaced by|superseded|use \S+ instead/i;

export const superseded: ClaimKind<SupersededClaim> = {
  lack: ({ table, insteadOf }) => `nothing in the catalog says that ${table} is read, and not ${insteadOf}`,

  say({ table, insteadOf, phrases, stopped }) {
    const stop = stopped ? `${insteadOf} has no rows after ${stopped}.` : "";
    if (phrases.length > 0) return `Use ${table}, not ${insteadOf}, for ${quoted(phrases)}. ${stop}`.trim();
    return stopped ? `Use ${table}, not ${insteadOf}. ${stop}` : undefined;
  },

  sayElsewhere: ({ table, insteadOf, phrases }) => ({
    target: { table: insteadOf, column: null },
    text: `${phrases.length > 0 ? `For ${phrases.join(" or ")}, use` : "Use"} ${table} instead.`,
  }),

  ask: ({ table, insteadOf, phrases, stopped }) =>
    phrases.length > 0 || stopped ? undefined : { question: `When should ${table} be used, and when ${insteadOf}?` },

  isStated: ({ insteadOf }, passage) => hasName(passage, bareName(insteadOf)),
  merge: (a, b) => (a.insteadOf === b.insteadOf ? { ...a, phrases: mergePhrases(a.phrases, b.phrases) } : a),
  slots: ({ table, phrases }) => [{ about: `what people read ${table} for`, name: phrases[0] ?? null }],
  named: (claim, [name]) => ({ ...claim, phrases: name ? mergePhrases([name], claim.phrases.slice(1)) : [] }),
  reasoning: "The two tables give different results, and no open question's expected query reads the other for this.",
  confidence: 0.75,
};

/** Whether a tag or a text warns people off a table or column. */
export function warnsOff(text: string): boolean {
  return WARNING.test(text);
}
