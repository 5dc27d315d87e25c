import { RefusedError } from "../../../core/errors.js";
import { STACKS } from "../../../incidents/choices.js";
import { checkNames } from "../../../incidents/grounding.js";
import { isLive } from "../../../incidents/incident.js";
import { StoredIncidents } from "../../../incidents/stored-incidents.js";
import { withFiles } from "../../../proposals/destination.js";
import type { Proposal } from "../../../proposals/proposal.js";
import { announce, notify } from "../../incidents/notify.js";
import { repairIncident } from "../../incidents/scan-checks.js";
import type { Workspace } from "../../project/workspace.js";
import type { ProposalKind } from "./kind.js";

/** Repairs data that fails its checks, with files in the project's folder. */
export const incident: ProposalKind = {
  destination: ({ catalog, place }) => ({
    ...withFiles(catalog, place.dir),
    async check({ id, repair }) {
      try {
        checkNames(repair?.names ?? [], await catalog.read());
      } catch (error) {
        if (!(error instanceof RefusedError)) throw error;
        throw new RefusedError(
          error.code,
          `${id} names what is no longer there. ${error.problem} Nothing was written.`,
        );
      }
    },
    onApplied: announce,
  }),
  prove: async () => ({ note: "Its incidents await validation: only a later run of their checks resolves them." }),
  notify,
  async whyNoRedraft(workspace, old) {
    return (await liveIncident(workspace, old))
      ? undefined
      : { problem: "Its incidents have ended, and need no repair." };
  },
  async redraft(workspace, old, { model }) {
    const stacks = STACKS.filter((stack) => old.repair?.stacks.includes(stack));
    return repairIncident(workspace, (await liveIncident(workspace, old))?.id ?? "", { stacks, model });
  },
};

async function liveIncident({ store }: Workspace, { repair }: Proposal): Promise<{ id: string } | undefined> {
  return (await Promise.all((repair?.incidents ?? []).map((id) => new StoredIncidents(store).get(id)))).find(isLive);
}
