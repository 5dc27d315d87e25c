import { notRedrafted, type ProposalKind } from "./kind.js";

/** Follows from a schema change. */
export const impact: ProposalKind = {
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It follows from a schema change, so no question was rerun." }),
  redraft: (_, old) => Promise.reject(notRedrafted(old, "Review the migration again, with the catalog as it is now.")),
};
