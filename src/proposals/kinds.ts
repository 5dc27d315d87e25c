import type { Draft } from "./proposal.js";

interface Kind {
  /** Why it has no trial, and why no proof. Null for the kind that has them. */
  readonly trialNote: string | null;
  readonly proofNote: string | null;
  /** What to do in place of `redraft`, where that cannot make it again. */
  readonly redraftedBy: string | null;
}

/** All kinds share the seal, the review, the write, the memory and the audit log. This is where they differ. */
export const KINDS: Readonly<Record<Draft["kind"], Kind>> = {
  healing: { trialNote: null, proofNote: null, redraftedBy: null },
  upkeep: {
    trialNote: "It is for no question.",
    proofNote: "It is for no question, so nothing was rerun.",
    redraftedBy: '"metamend catalog sync" drafts such proposals.',
  },
  impact: {
    trialNote: "It follows from a schema change, and is for no question.",
    proofNote: "It follows from a schema change, so no question was rerun.",
    redraftedBy: "Review the migration again, with the catalog as it is now.",
  },
  incident: {
    trialNote: "It repairs data, and is for no question.",
    proofNote: "Its incidents await validation: only a later run of their checks resolves them.",
    redraftedBy: null,
  },
};
