import type { Workspace } from "../../app/project/workspace.js";
import { checkCatalog } from "../../app/upkeep/check.js";
import { renderCheck } from "../../reports/terminal/check-report.js";
import { printable } from "../../reports/terminal/layout.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function checkAndShow(
  session: Session,
  workspace: Workspace,
  tables?: readonly string[],
): Promise<number> {
  const { onProgress } = session.listeners("Checking");
  const check = await checkCatalog(workspace, { tables, onProgress });
  const waiting = printable(await workspace.proposals.open());
  session.finish(check, (shown, layout) => renderCheck(shown, waiting, layout));
  if (check.missing.length > 0) session.next("Follow the schema", "catalog sync");
  if (check.stale.length === 0) return EXIT.ok;
  session.next("Review", "review");
  return EXIT.failed;
}
