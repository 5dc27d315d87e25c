import { gapName } from "../../core/subject.js";
import type { AuditEntry } from "../../proposals/audit.js";
import { draftText, type MemoryEntry } from "../../proposals/memory.js";
import type { RuleRates } from "../../proposals/rates.js";
import { mutes } from "../../proposals/recall.js";
import { blocks, type Layout, lines, printable } from "./layout.js";
import { showTime } from "./run-report.js";

export function renderEntry(entry: MemoryEntry, layout: Layout): string {
  const { id, kind, status, subject, changes, actor, at, proposal } = entry;
  const mark = status === "active" ? mutes(entry) && "mutes the gap" : status === "standing" ? "standing rule" : status;
  return lines(
    layout.paragraph(
      `${layout.heading(id)}  ${subject.rule} on ${layout.heading(gapName(subject))}${mark ? ` (${mark})` : ""}`,
    ),
    layout.fields([
      ["Draft", draftText(changes)],
      ["Reason", entry.reason],
      ["Wording", entry.wording],
      ["From", `${actor}'s ${kind} of ${proposal}, ${showTime(at)} UTC`],
    ]),
  );
}

export function renderMemory(
  entries: readonly MemoryEntry[],
  rules: readonly RuleRates[],
  search: string,
  layout: Layout,
) {
  const nothing = search
    ? `No entry has "${printable(search)}".`
    : "The memory is empty. It fills as reviewers reject, edit and revert drafts.";
  return blocks(
    ...entries.map((entry) => renderEntry(entry, layout)),
    entries.length === 0 && nothing,
    !search && renderRates(rules, layout),
  );
}

function renderRates(rules: readonly RuleRates[], layout: Layout): string {
  const share = (part: number, whole: number): string =>
    whole > 0 ? `${part} of ${whole} (${Math.round((100 * part) / whole)}%)` : "";
  const rows = rules.map(({ rule, accepted, edited, rejected, redrafts, rejectedAgain }) => [
    rule,
    share(accepted, accepted + edited + rejected),
    String(edited),
    String(rejected),
    share(rejectedAgain, redrafts),
  ]);
  return layout.section("Drafts by rule", rows, ["rule", "accepted", "edited", "rejected", "redrafts rejected again"]);
}

export function renderAudit(entries: readonly AuditEntry[], layout: Layout): string {
  const rows = entries.map(({ at, actor, action, subject, detail }) => [showTime(at), actor, action, subject, detail]);
  return layout.table(rows, ["when (UTC)", "who", "what", "of", ""]);
}
