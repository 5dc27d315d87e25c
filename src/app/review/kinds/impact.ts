import { isFollowUp } from "../../impact/follow-up.js";
import type { ProposalKind } from "./kind.js";

/** Follows from a schema change. */
export const impact: ProposalKind = {
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It follows from a schema change, so no question was rerun." }),
  takesAlong: isFollowUp,
  whyNoRedraft: async () => ({ problem: "Review the migration again, with the catalog as it is now." }),
};
