import type { AuditEntry } from "../../store/audit.js";
import { furtherDetail } from "../audit-words.js";
import { blocks, type Layout, lines } from "./layout.js";
import { showTime } from "./run-report.js";

export function renderAudit(entries: readonly AuditEntry[], layout: Layout): string {
  const shown = entries.map((entry) => {
    const { at, actor, action, subject, target, text, reason } = entry;
    const what = `${actor}  ${layout.heading(action)}  ${target}${subject && subject !== target ? ` (${subject})` : ""}`;
    return lines(
      layout.paragraph(`${layout.color.dim(`${showTime(at)} UTC`)}  ${what}`),
      layout.fields([
        ["Text", text],
        ["Reason", reason],
        ["Detail", furtherDetail(entry)],
      ]),
    );
  });
  return blocks(...shown);
}
