import { codesIn, whyFalse, whyOutdated } from "../../../healing/guards/why-false.js";
import { isOpen, type Proposal } from "../../../proposals/proposal.js";
import { whyNotHeal } from "../../connections/changes.js";
import { healSetup } from "../../healing/heal-setup.js";
import type { Workspace } from "../../project/workspace.js";

/** Whether the warehouse that a proposal's evidence came from has been replaced. It connects to nothing. */
export async function isOnOtherData(workspace: Workspace, { run }: Proposal): Promise<boolean> {
  return run !== null && whyNotHeal(workspace, await workspace.runs.record(run)) !== undefined;
}

/** The ids of those that wait, and that only their own page may approve, since it alone says that the data is another. */
export async function onOtherDataAmong(workspace: Workspace, proposals: readonly Proposal[]): Promise<string[]> {
  const pending = proposals.filter(isOpen);
  const isOther = await Promise.all(pending.map((one) => isOnOtherData(workspace, one)));
  return pending.filter((_, i) => isOther[i]).map(({ id }) => id);
}

/**
 * Holds such a proposal's claims, and each value that it lists, against today's warehouse. Says what is false there.
 * On the same warehouse, only the codes that a draft took from a query are looked for again.
 */
export async function whyNotTrue(workspace: Workspace, proposal: Proposal): Promise<string | undefined> {
  const { claims, author } = proposal;
  if (claims.length === 0) return undefined;
  if (!(await isOnOtherData(workspace, proposal)))
    return author === null && claims.some((claim) => codesIn(claim).length > 0)
      ? whyOutdated(claims, (await healSetup(workspace, undefined)).guards)
      : undefined;
  // It throws if the warehouse is down, where the guards would let a claim pass.
  await workspace.warehouse();
  const { guards } = await healSetup(workspace, undefined);
  const why = await whyFalse(proposal, guards);
  return why && `The warehouse has been replaced since it was drafted, and ${why}`;
}
