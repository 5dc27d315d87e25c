import { findTarget } from "../../catalog/catalog.js";
import { MetamendError } from "../../core/errors.js";
import { list } from "../../core/prose.js";
import { FOLLOW_RULE, RECORD_RULE } from "../../impact/drafts.js";
import { describeOperation, newTableName } from "../../impact/operation.js";
import { StoredImpacts } from "../../impact/stored-impacts.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Caution } from "../../reports/terminal/proposal-report.js";
import type { Workspace } from "../project/workspace.js";

const isAccepted = ({ status }: Proposal): boolean => status === "applied" || status === "approved";
const isTurnedDown = ({ status }: Proposal): boolean => status === "rejected" || status === "reverted";

/** Whether `other` has the catalog's edits for the migration that `decision` is about, from any review of it. */
export function isFollowUp({ gap }: Proposal, other: Proposal): boolean {
  return gap.rule === RECORD_RULE && other.gap.rule === FOLLOW_RULE && other.gap.fingerprint === gap.fingerprint;
}

/** Where the catalog's edits for a rename are ahead of its decision, or of the rename itself. */
export async function followUpCautions(workspace: Workspace, proposal: Proposal): Promise<Caution[]> {
  const all = await workspace.proposals.list();
  const decisionOn = (edits: Proposal): Proposal | undefined => {
    const decisions = all.filter((other) => isFollowUp(other, edits));
    return decisions.find(isAccepted) ?? decisions.at(-1);
  };
  if (isTurnedDown(proposal))
    return all
      .filter((other) => isFollowUp(proposal, other) && isAccepted(other) && !isAccepted(decisionOn(other) ?? proposal))
      .map(({ id, status }) => ({
        text: `Its follow-up ${id} was ${status}, and gives the catalog's texts the new names. Take it back unless the rename is made.`,
        see: { id, label: "Open the follow-up to take it back" },
        revert: status === "applied" ? id : undefined,
      }));
  if (proposal.gap.rule !== FOLLOW_RULE || !(proposal.status === "pending" || isAccepted(proposal))) return [];
  const [decision, unmade] = [decisionOn(proposal), await unmadeRenames(workspace, proposal)];
  const cautions: Caution[] = [];
  if (unmade.length > 0)
    cautions.push({
      text: `According to the catalog, the change to ${list(unmade)} has not been made, so these texts name what does not exist yet. If it has, bring the catalog up to date.`,
    });
  if (decision && (decision.status === "pending" || isTurnedDown(decision)))
    cautions.push({
      text: `The decision on this change, ${decision.id}, ${decision.status === "pending" ? "still waits" : `was ${decision.status}`}.`,
      see: { id: decision.id, label: "Open the decision" },
    });
  return cautions;
}

/** Those whose old name the catalog has, and whose new one it lacks. A catalog that cannot be read shows none. */
async function unmadeRenames(workspace: Workspace, { impact }: Proposal): Promise<string[]> {
  try {
    const { operations, sources } = await new StoredImpacts(workspace.store).get(impact ?? "");
    const catalog = await workspace.catalog.read();
    return operations.flatMap((operation) => {
      const { kind, urn, column, to } = operation;
      const table = sources.find((source) => source.urn === urn)?.table;
      if (!table || operation.done || (kind !== "rename-column" && kind !== "rename-table")) return [];
      const renamed = column === null ? { table: newTableName({ table, to }), column } : { table, column: to };
      const isUnmade = findTarget(catalog, { table, column }) && !findTarget(catalog, renamed);
      return isUnmade ? describeOperation(operation) : [];
    });
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return [];
  }
}
