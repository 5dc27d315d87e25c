import type { DataHubCatalog } from "../../catalog/datahub/datahub-catalog.js";
import { type Proposal, plainDraft, seal } from "../../proposals/proposal.js";
import type { Workspace } from "../project/workspace.js";

const RULE = "hidden-source-text";

/** One pending proposal for each edit of Metamend's that hides newer ingested text, unless it was rejected before. */
export async function proposeClearing(
  { proposals, place: { actor } }: Workspace,
  catalog: DataHubCatalog,
): Promise<Proposal[]> {
  const earlier = (await proposals.list()).filter(({ gap }) => gap.rule === RULE);
  const pending: Proposal[] = [];
  for (const { change, was } of await catalog.hiddenText()) {
    const digest = seal([change]);
    const same = earlier.findLast(
      (proposal) => proposal.digest === digest && ["pending", "rejected"].includes(proposal.status),
    );
    if (same?.status === "rejected") continue;
    pending.push(
      same ??
        (await proposals.add(
          plainDraft(
            {
              kind: "upkeep",

              changes: [change],
              evidence: [
                `When Metamend wrote its edit, the ingested text was ${was ? `"${was}"` : "empty"}. It has changed since.`,
              ],
              reasoning:
                "An edit hides the ingested text for good. Clearing it shows the source's text again. If that lacks the approved fact, the next run will find the gap.",
              confidence: 0.9,
            },
            { rule: RULE, table: change.table ?? "", column: change.column, term: null },
            digest,
          ),
          actor,
        )),
    );
  }
  for (const old of earlier.filter((proposal) => proposal.status === "pending" && !pending.includes(proposal)))
    await proposals.move(old, "superseded", { actor, detail: "the ingested text has changed again" });
  return pending;
}
