import type { Change } from "../../catalog/facts.js";
import { inSetup, RefusedError } from "../../core/errors.js";
import { redraftStep } from "../../proposals/decision-errors.js";
import type { Destination } from "../../proposals/destination.js";
import type { Workspace } from "../project/workspace.js";

/**
 * Says so where changes were placed in another kind of catalog than the one in use. Only a catalog with a location
 * gives them a URN. The other would take a write in the wrong place, and call a revert done that took nothing back.
 */
export function placedElsewhere({ catalog }: Workspace, changes: readonly Change[]): string | undefined {
  const isHere = ({ kind, urn }: Change): boolean => kind === "file" || Boolean(urn) === Boolean(catalog.location);
  if (changes.every(isHere)) return undefined;
  return catalog.location
    ? "It was made for the embedded catalog, and DataHub is in use now."
    : "It was made for DataHub, and the embedded catalog is in use now.";
}

/** The destination, which refuses changes that were placed in another catalog. */
export function heldToCatalog(workspace: Workspace, to: Destination): Destination {
  const refuse = (changes: readonly Change[]): void => {
    const problem = placedElsewhere(workspace, changes);
    const step = inSetup(
      "Go back to that catalog in metamend.yaml first.",
      "Go back to that catalog under Settings first.",
    );
    if (problem) throw new RefusedError("other_catalog", problem, step);
  };
  return {
    async check(proposal) {
      const problem = placedElsewhere(workspace, proposal.changes);
      if (problem)
        throw new RefusedError("proposal_stale", `${problem} Nothing was written.`, redraftStep(proposal.id));
      await to.check?.(proposal);
    },
    async current(changes, undo) {
      refuse(changes);
      return to.current(changes, undo);
    },
    checkWritable: (changes) => to.checkWritable(changes),
    write: (changes, writing) => to.write(changes, writing),
    reverse: (changes) => to.reverse(changes),
    onApplied: async (store, proposal) => to.onApplied?.(store, proposal),
  };
}
