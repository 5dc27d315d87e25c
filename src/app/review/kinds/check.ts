import { RefusedError } from "../../../core/errors.js";
import { gapName } from "../../../core/subject.js";
import { withCheck } from "../../../proposals/destination.js";
import { entryName, Memory } from "../../../proposals/memory.js";
import { mutes } from "../../../proposals/recall.js";
import { checkCatalog } from "../../upkeep/check.js";
import { goneTarget } from "../since-drafted/gone-target.js";
import { whyNotCorrect } from "../since-drafted/still-stale.js";
import { notRedrafted, type ProposalKind } from "./kind.js";

/** Puts right what the catalog says, where the data no longer bears it out. */
export const check: ProposalKind = {
  hasWords: true,
  destination: (workspace) =>
    withCheck(workspace.catalog, async (proposal) => {
      const why = (await goneTarget(workspace, proposal)) ?? (await whyNotCorrect(workspace, proposal));
      const step = {
        command: `redraft ${proposal.id}`,
        sentence: "{} checks the text again.",
        web: "Draft it again from its page.",
      };
      if (why) throw new RefusedError("proposal_stale", `${why} Nothing was written.`, step);
    }),
  prove: async () => ({ note: "It is for no question, so nothing was rerun." }),

  async whyNoRedraft({ store }, { id }) {
    const entry = (await new Memory(store).list()).find((own) => own.proposal === id && own.status !== "retired");
    return entry && mutes(entry)
      ? { problem: `It is set aside until the data changes, for ${entryName(entry)}.`, entry: entry.id }
      : undefined;
  },

  async redraft(workspace, old, { signal }) {
    const { stale } = await checkCatalog(workspace, { tables: [old.gap.table], signal });
    const here = stale.filter((own) => gapName(own) === gapName(old.gap));
    const words = old.ask?.inPlaceOf ?? old.wording?.inPlaceOf ?? "";
    const id = (here.find(({ statement }) => words.includes(statement)) ?? here[0])?.proposal;
    if (!id) throw notRedrafted(old, `The check finds nothing to correct in ${gapName(old.gap)} now.`);
    return { proposal: await workspace.proposals.get(id), outage: false };
  },
};
