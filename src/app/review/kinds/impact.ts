import { FOLLOW_RULE, RECORD_RULE } from "../../../impact/drafts.js";
import type { ProposalKind } from "./kind.js";

/** Follows from a schema change. */
export const impact: ProposalKind = {
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It follows from a schema change, so no question was rerun." }),
  takesAlong: ({ gap }, other) =>
    gap.rule === RECORD_RULE && other.gap.rule === FOLLOW_RULE && other.gap.fingerprint === gap.fingerprint,
  whyNoRedraft: async () => ({ problem: "Review the migration again, with the catalog as it is now." }),
};
