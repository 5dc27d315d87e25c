import { FieldError } from "../../core/errors.js";
import type { Target } from "../../core/names.js";
import { bareName } from "../../sql/atoms/term.js";
import { sentences } from "../form.js";
import type { ClaimKind } from "../kind.js";
import { hasName, quoted } from "../text.js";
import { askWhich, mergePhrases, usesIn } from "./purpose.js";

/** Of two tables that hold much the same, people read this one. */
export interface SupersededClaim extends Target {
  readonly kind: "superseded";
  readonly insteadOf: string;
  readonly phrases: readonly string[];
  /** The other table's last day, where this one goes on long after it. */
  readonly stopped: string | null;
  /** From an owner: this one is always read, or else what the other is for. */
  readonly always?: boolean;
  readonly otherFor?: string | undefined;
}

const WARNING = /deprecat|do not use|obsolete|retired|legacy|no longer|replaced by|superseded|use \S+ instead/i;

export const superseded: ClaimKind<SupersededClaim> = {
  lack: ({ table, insteadOf }) => `nothing in the catalog says that ${table} is read, and not ${insteadOf}`,

  say({ table, insteadOf, phrases, stopped, always, otherFor }) {
    const when = phrases.length > 0 && !always ? `, for ${quoted(phrases)}` : "";
    return (
      sentences(
        (when || stopped || always) && `${always ? "Always use" : "Use"} ${table}, not ${insteadOf}${when}.`,
        stopped && `${insteadOf} has no rows after ${stopped}.`,
        otherFor && `Use ${insteadOf} for "${otherFor}".`,
      ) || undefined
    );
  },

  pointsTo: ({ insteadOf }) => ({ table: insteadOf, column: null }),
  sayElsewhere: ({ table, insteadOf, phrases }) => ({
    target: { table: insteadOf, column: null },
    text: `${phrases.length > 0 ? `For ${phrases.join(" or ")}, use` : "Use"} ${table} instead.`,
  }),

  ask(claim) {
    const { table, insteadOf } = claim;
    const choices = [
      { value: "always", label: `Always ${table}` },
      { value: "depends", label: "Each has its own use, as I say below" },
    ];
    return superseded.say(claim, "")
      ? undefined
      : askWhich(table, insteadOf, { id: "which", label: "Which one is right?", choices });
  },

  answered(asked, answers) {
    const claim = { ...asked, ...usesIn(answers), always: answers.get("which") === "always" };
    if (claim.always && (claim.phrases.length > 0 || claim.otherFor))
      throw new FieldError("which", `Choose "Each has its own use", or empty the two boxes below.`);
    const text = superseded.say(claim, "");
    if (!text) throw new FieldError("for", `Say what ${claim.table} is used for.`);
    return { claim, text };
  },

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
