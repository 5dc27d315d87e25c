import type { ProposalKind } from "./kind.js";

/** Puts right what the catalog says, where the data no longer bears it out. */
export const check: ProposalKind = {
  hasWords: true,
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It is for no question, so nothing was rerun." }),
  whyNoRedraft: async () => ({ problem: "Such a proposal comes from checking the catalog against the data." }),
};
