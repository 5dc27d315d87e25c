import { type Catalog, findTarget } from "../../../catalog/catalog.js";
import { targetName } from "../../../core/names.js";
import { describesData, type Proposal } from "../../../proposals/proposal.js";
import type { Workspace } from "../../project/workspace.js";

/** Says so where the table or column that a proposal describes, or asks about, is no longer in the catalog. */
export function goneFrom(catalog: Pick<Catalog, "tables">, { kind, gap, changes }: Proposal): string | undefined {
  // A mend of the schema is about what the catalog lacks.
  if (!describesData({ kind }) || changes.some((change) => change.kind === "table" || change.kind === "column"))
    return undefined;
  return findTarget(catalog, gap) ? undefined : `${targetName(gap)} is no longer in the catalog.`;
}

/** A catalog that is elsewhere is not read whole for this. It tells of a missing target when it is written to. */
export async function goneTarget(workspace: Workspace, proposal: Proposal): Promise<string | undefined> {
  if (!describesData(proposal) || workspace.catalog.location) return undefined;
  return goneFrom(await workspace.catalog.read(), proposal);
}
