import { type Proposal, plainDraft, seal } from "../../proposals/proposal.js";
import type { Workspace } from "../project/workspace.js";

const RULE = "hidden-source-text";
const REASONING =
  "An edit hides the ingested text for good. Clearing it shows the source's text again. If that lacks the approved fact, the next run will find the gap.";

/** One pending proposal for each edit of Metamend's that hides newer ingested text, unless it was rejected before. */
export async function proposeClearing({ catalog, proposals, place }: Workspace): Promise<Proposal[]> {
  const earlier = (await proposals.list()).filter(({ gap }) => gap.rule === RULE);
  const pending: Proposal[] = [];
  for (const { change, was } of (await catalog.hiddenText?.()) ?? []) {
    const digest = seal([change]);
    const same = earlier.findLast(
      (proposal) => proposal.digest === digest && ["pending", "rejected"].includes(proposal.status),
    );
    if (same?.status === "rejected") continue;
    const evidence = [
      `When Metamend wrote its edit, the ingested text was ${was ? `"${was}"` : "empty"}. It has changed since.`,
    ];
    const draft = { kind: "upkeep", changes: [change], evidence, reasoning: REASONING, confidence: 0.9 } as const;
    const gap = { rule: RULE, table: change.table ?? "", column: change.column, term: null };
    pending.push(same ?? (await proposals.add(plainDraft(draft, gap, digest), place.actor)));
  }
  for (const old of earlier.filter((proposal) => proposal.status === "pending" && !pending.includes(proposal)))
    await proposals.move(old, "superseded", {
      actor: place.actor,
      detail: "The edit no longer hides the ingested text that this was drafted for.",
    });
  return pending;
}
