import type { ProposalKind } from "./kind.js";

/** States what the data or trusted SQL shows. */
export const learn: ProposalKind = {
  hasWords: true,
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It is for no question, so nothing was rerun." }),
  whyNoRedraft: async () => ({ problem: "Such a proposal comes from learning from the data and from SQL." }),
};
