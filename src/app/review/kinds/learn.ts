import { findTarget } from "../../../catalog/catalog.js";
import { RefusedError } from "../../../core/errors.js";
import { targetName } from "../../../core/names.js";
import { behindMemory } from "../../../healing/behind-memory.js";
import { draftOwnWords } from "../../../healing/own-words.js";
import { withCheck } from "../../../proposals/destination.js";
import { Memory } from "../../../proposals/memory.js";
import { isOpen, isOwnText, type Proposal } from "../../../proposals/proposal.js";
import { healSetup } from "../../healing/heal-setup.js";
import type { Workspace } from "../../project/workspace.js";
import { LEARNED, LearnedDrafts, placeOf, type Topic, whyNotBorneOut } from "../../upkeep/learned-drafts.js";
import { goneTarget } from "../since-drafted/gone-target.js";
import { type NoRedraft, notRedrafted, type ProposalKind } from "./kind.js";

/** States what the data or trusted SQL shows. No log is kept, so a redraft starts from the proposal's own claims. */
export const learn: ProposalKind = {
  hasWords: true,
  destination: (workspace) =>
    withCheck(workspace.catalog, async (proposal) => {
      const why = (await goneTarget(workspace, proposal)) ?? (await whyNotBorneOut(workspace, proposal));
      if (why) throw new RefusedError("proposal_stale", `${why} Nothing was written.`);
    }),
  prove: async () => ({ note: "It is for no question, so nothing was rerun." }),

  async whyNoRedraft(workspace, old) {
    if (!findTarget(await workspace.catalog.read(), old.gap))
      return { problem: `${targetName(old.gap)} is no longer in the catalog.` };
    const topic = keepsItsWords(old) ? undefined : topicOf(await LearnedDrafts.open(workspace), old);
    return topic && "problem" in topic ? topic : undefined;
  },

  async redraft(workspace, old) {
    const { proposals, place } = workspace;
    const isOnSameText = ({ id, kind, gap }: Proposal): boolean =>
      id !== old.id && kind === "learn" && placeOf(gap) === placeOf(old.gap);
    const waiting = (await proposals.open()).find(isOnSameText);
    if (waiting && !keepsItsWords(old)) return { proposal: waiting, outage: false };
    const untrue = await whyNotBorneOut(workspace, old);
    if (untrue && isOpen(old)) await proposals.move(old, "stale", { actor: place.actor, detail: untrue });
    if (untrue) throw notRedrafted(old, untrue);
    if (old.status === "pending" && (await stillHolds(workspace, old)))
      throw notRedrafted(old, "It is pending, and still holds.");
    const draft = keepsItsWords(old)
      ? (await draftOwnWords(old, old.wording, await healSetup(workspace, undefined), old.author)).draft
      : await fromClaims(workspace, old);
    const proposal = await proposals.replace([old].filter(isOpen), { ...draft, follows: old.id }, place.actor);
    return { proposal, outage: false };
  },
};

/** A person's text that nobody has turned down is placed again as it is. */
function keepsItsWords(old: Proposal): old is Proposal & { author: string; wording: object } {
  return isOwnText(old) && old.wording !== null && (old.status === "stale" || old.status === "pending");
}

async function stillHolds({ catalog, store }: Workspace, old: Proposal): Promise<boolean> {
  const current = await catalog.current(old.changes);
  const isBehind = behindMemory(old, await new Memory(store).list()).length > 0;
  return !isBehind && old.changes.every(({ before }, i) => current[i] === before);
}

function topicOf(drafts: LearnedDrafts, { claims, evidence, ask, gap }: Proposal): Topic | NoRedraft {
  const isDoubtful = ask !== null && gap.rule === LEARNED;
  const [first, ...rest] = claims.map((claim) => ({ claim, evidence, isDoubtful }));
  const step = { command: "catalog learn", sentence: "{} drafts what the evidence shows." };
  if (!first) return { problem: "It was a person's own text.", step };
  const topic = drafts.topicOf([first, ...rest]);
  if (!("problem" in topic)) return topic;
  return {
    problem: topic.problem ?? "The catalog says this by now.",
    ...(topic.barredBy && { entry: topic.barredBy.id }),
  };
}

async function fromClaims(workspace: Workspace, old: Proposal) {
  const drafts = await LearnedDrafts.open(workspace);
  const topic = topicOf(drafts, old);
  const draft = "problem" in topic ? topic : await drafts.draft(topic);
  if ("problem" in draft) throw notRedrafted(old, draft.problem ?? "The catalog says this by now.");
  // How many queries followed it is in the old figure alone.
  return draft.author || old.ask ? draft : { ...draft, confidence: Math.min(draft.confidence, old.confidence) };
}
