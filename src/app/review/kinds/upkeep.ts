import { notRedrafted, type ProposalKind } from "./kind.js";

/** Mends an earlier write. */
export const upkeep: ProposalKind = {
  destination: ({ catalog }) => catalog,
  prove: async () => ({ note: "It is for no question, so nothing was rerun." }),
  redraft: (_, old) =>
    Promise.reject(notRedrafted(old, "", { command: "catalog sync", sentence: "{} drafts such proposals." })),
};
