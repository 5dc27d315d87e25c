import type { Change } from "../../../catalog/facts.js";
import { hasName } from "../../../claims/text.js";
import { tablePath } from "../../../core/names.js";
import { gapName, questionsOf } from "../../../core/subject.js";
import type { ProofResult } from "../../../proposals/outcomes.js";
import type { Proposal } from "../../../proposals/proposal.js";
import { StoredProposals } from "../../../proposals/stored-proposals.js";
import type { Store } from "../../../store/store.js";

/** Takes back each proof that passed while this proposal was in place, and may have needed it. */
export async function dropProofsResting(store: Store, reverted: Proposal, actor: string): Promise<void> {
  const proposals = new StoredProposals(store);
  const note = `The earlier proof no longer stands: it passed with the fix for ${gapName(reverted.gap)} (${reverted.id}), which has been reverted.`;
  for (const other of await proposals.list(["applied"]))
    if (restsOn(other, reverted)) await proposals.saveProof(other.id, { note }, actor);
}

function restsOn({ proof, trial, run }: Proposal, reverted: Proposal): boolean {
  if (proof?.outcome !== "PASSED" || proof.at < (reverted.journal?.writtenAt ?? "")) return false;
  const changes = reverted.changes.filter(({ kind }) => kind !== "owner");
  const needs = (result: ProofResult): boolean =>
    (run === reverted.run && questionsOf(reverted).includes(result.id)) || changes.some((one) => bearsOn(one, result));
  return changes.length > 0 && (trial?.restsOn?.includes(reverted.digest) || proof.results.some(needs));
}

/** The passing query names its table and column, or the question names its term. */
function bearsOn({ table, column, name }: Change, { sql, question }: ProofResult): boolean {
  if (table === null) return name !== null && hasName(question, name);
  return [tablePath(table).at(-1), column].every((own) => !own || hasName(sql ?? "", own));
}
