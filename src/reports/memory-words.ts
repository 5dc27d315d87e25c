import type { Remark, Step } from "../core/errors.js";
import { count, list } from "../core/prose.js";
import { gapName, type Subject } from "../core/subject.js";
import type { Fates, MemoryFigures } from "../proposals/lessons.js";

/** What a change to the memory did to one gap's draft. */
export interface Followed {
  readonly gap: Subject;
  readonly outcome: "redrafted" | "unmuted" | "unchanged" | "withdrawn" | "failed";
  /** The one that waits now, or else the gap's last. */
  readonly proposal: string;
  readonly problem?: string;
  readonly step?: Step | undefined;
  /** Something was down, so it was not drafted or not tried. */
  readonly outage: boolean;
}

export function followedRemark({ gap, outcome, proposal, problem, step, outage }: Followed): Remark {
  const name = gapName(gap);
  const text = {
    redrafted: `The draft for ${name} was made again, as ${proposal}.`,
    unmuted: `${name} is no longer muted, and has a new draft, ${proposal}.`,
    unchanged: `The draft for ${name} came out the same, so ${proposal} stands.`,
    withdrawn: `The draft for ${name}, ${proposal}, was withdrawn, since the memory now rules it out.`,
    failed: `The draft for ${name} has not followed the memory. ${problem}`,
  }[outcome];
  const untried = outage && outcome !== "failed" ? " An outage kept it from being tried." : "";
  return { tone: outcome === "failed" || outage ? "warn" : "good", text: text + untried, step };
}

/** "2 accepted (1 proven), 1 edited and 1 waiting". */
export function fatesLine({ accepted, proven, edited, answered, rejected, waiting }: Fates): string {
  const parts = [
    accepted && `${accepted} accepted${proven > 0 ? ` (${proven} proven)` : ""}`,
    edited && `${edited} edited`,
    answered && `${answered} answered`,
    rejected && `${rejected} rejected or reverted`,
    waiting && `${waiting} waiting`,
  ];
  return list(parts.filter((part) => part !== 0));
}

/** What has been learned, and whether it helped, as far as decisions and proofs show that. */
export function memorySummary({ inForce, standing, muted, shaped }: MemoryFigures): {
  learned: string;
  helped: string;
} {
  const kinds = [
    standing && `${standing} ${standing === 1 ? "is a standing rule" : "are standing rules"}`,
    muted && `${muted} ${muted === 1 ? "mutes a gap" : "mute gaps"}`,
  ].filter((part) => part !== 0);
  const learned =
    inForce === 0
      ? "Every lesson has been retired, so none is in force."
      : `Metamend keeps ${count(inForce, "lesson")} from your reviews${kinds.length > 0 ? `: ${list(kinds)}` : ""}.`;
  const drafts = `${count(shaped.total, "later draft")} ${shaped.total === 1 ? "was" : "were"} made with a lesson in hand`;
  const helped =
    shaped.total === 0
      ? "No later draft has used a lesson yet, so it is too early to say whether that helps."
      : shaped.total === shaped.waiting
        ? `${drafts}. None is decided yet, so it is too early to say whether that helps.`
        : `${drafts}: ${fatesLine(shaped)}.`;
  return { learned, helped };
}
