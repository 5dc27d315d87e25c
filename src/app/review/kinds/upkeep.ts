import type { ProposalKind } from "./kind.js";

/** Mends an earlier write. */
export const upkeep: ProposalKind = {
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It is for no question, so nothing was rerun." }),
  whyNoRedraft: async () => ({
    problem: "Such a proposal comes from reading the warehouse's schema again.",
    step: { command: "catalog sync", sentence: "{} does that." },
  }),
};
