import { auditLog } from "../../app/review/memory.js";
import { renderAudit } from "../../reports/terminal/memory-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function audit(session: Session, id: string | undefined, { limit }: { limit: number }): Promise<number> {
  const entries = await session.withWorkspace((workspace) => auditLog(workspace, id, limit));
  session.finish(entries, (shown, layout) =>
    shown.length > 0 ? renderAudit(shown, layout) : "Nothing has been drafted or decided yet.",
  );
  return EXIT.ok;
}
