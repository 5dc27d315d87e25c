import { count } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import type { Lesson, MemoryFigures } from "../../proposals/lessons.js";
import { draftText } from "../../proposals/memory.js";
import { outcomeName } from "../../proposals/outcomes.js";
import { proposedText } from "../../proposals/proposal.js";
import type { RuleRates } from "../../proposals/rates.js";
import { fatesLine, memorySummary } from "../memory-words.js";
import { blocks, type Layout, lines, printable } from "./layout.js";
import { showTime } from "./run-report.js";

export function renderLesson({ entry, about, next, mutes, shaped }: Lesson, layout: Layout): string {
  const { id, kind, status, subject, changes, actor, reasonBy, wordingBy, at, proposal } = entry;
  const marks = [status === "standing" ? "standing rule" : status === "retired" && status, mutes && "mutes the gap"];
  const mark = marks.filter(Boolean).join(", ");
  const by = (writer: string): string => (writer === actor ? "" : ` (written by ${writer})`);
  const proof = next?.status === "applied" && next.proof ? `, ${outcomeName(next.proof)}` : "";
  return lines(
    layout.paragraph(
      `${layout.heading(id)}  ${subject.rule} on ${layout.heading(gapName(subject))}${mark ? ` (${mark})` : ""}`,
    ),
    layout.fields([
      ["Draft", about ? proposedText(about) : draftText(changes)],
      ["Reason", entry.reason + by(reasonBy)],
      ["Wording", entry.wording && entry.wording + by(wordingBy)],
      [
        "From",
        `${actor}'s ${kind === "edit" && about?.ask ? "answer to" : `${kind} of`} ${proposal}, ${showTime(at)} UTC`,
      ],
      ["Next", next && `${proposedText(next)} (${next.id}, ${next.status}${proof})`],
      ["Used in", shaped.total > 0 ? `${count(shaped.total, "later draft")}: ${fatesLine(shaped)}` : null],
    ]),
  );
}

export function renderMemory(
  view: { lessons: readonly Lesson[]; figures: MemoryFigures; rules: readonly RuleRates[] },
  search: string,
  layout: Layout,
): string {
  const { lessons, figures, rules } = view;
  const { learned, helped } = memorySummary(figures);
  const isEmpty = figures.inForce + figures.retired === 0;
  const lead = isEmpty
    ? "The memory is empty. It fills as reviewers reject, edit and revert drafts."
    : `${learned} ${helped}`;
  return blocks(
    search ? lessons.length === 0 && `No entry has "${printable(search)}".` : layout.paragraph(lead),
    ...lessons.map((lesson) => renderLesson(lesson, layout)),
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
  return layout.section("Drafts by rule", rows, [
    "rule",
    "accepted",
    "edited",
    "rejected or reverted",
    "redrafts rejected again",
  ]);
}
