import { type Catalog, findTarget } from "../../../catalog/catalog.js";
import { kindOf } from "../../../claims/claim.js";
import { targetName } from "../../../core/names.js";
import { describesData, type Proposal } from "../../../proposals/proposal.js";
import type { Workspace } from "../../project/workspace.js";

/** Says so where the table or column that a proposal describes, asks about or points to is no longer in the catalog. */
export function goneFrom(
  catalog: Pick<Catalog, "tables">,
  { kind, gap, changes, claims }: Proposal,
): string | undefined {
  // A mend of the schema is about what the catalog lacks.
  if (!describesData({ kind }) || changes.some((change) => change.kind === "table" || change.kind === "column"))
    return undefined;
  const written = changes.flatMap(({ table, column }) => (table === null ? [] : { table, column }));
  const named = claims.flatMap((claim) => kindOf(claim).pointsTo?.(claim) ?? []);
  const gone = [gap, ...written, ...named].find((target) => !findTarget(catalog, target));
  return gone && `${targetName(gone)} is no longer in the catalog.`;
}

/** A catalog that is elsewhere is not read whole for this. It tells of a missing target when it is written to. */
export async function goneTarget(workspace: Workspace, proposal: Proposal): Promise<string | undefined> {
  if (!describesData(proposal) || workspace.catalog.location) return undefined;
  return goneFrom(await workspace.catalog.read(), proposal);
}
