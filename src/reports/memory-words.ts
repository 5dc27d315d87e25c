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
export function memorySummary({ inForce, shaped }: MemoryFigures): { learned: string; helped: string } {
  const learned =
    inForce === 0
      ? "Every lesson has been retired, so none is in force."
      : `${count(inForce, "lesson")} from your reviews ${inForce === 1 ? "is" : "are"} in force.`;
  return { learned, helped: whetherItHelped(shaped) };
}

function whetherItHelped({ total, waiting, accepted, proven, answered }: Fates): string {
  const were = (n: number): string => (n === 0 ? "none was" : `${n} ${n === 1 ? "was" : "were"}`);
  const made = `${count(total, "later draft")} ${total === 1 ? "was" : "were"} made with a lesson in hand.`;
  if (total === 0) return "It is too early to say: no later draft has used a lesson yet.";
  if (total === waiting) return `It is too early to say. ${made} ${total === 1 ? "It waits" : "They wait"} for review.`;
  const passed = accepted > 0 ? `, and ${were(proven)} then proven on the live catalog` : "";
  const rest = waiting > 0 ? ` ${waiting} still ${waiting === 1 ? "waits" : "wait"}.` : "";
  const asked = answered > 0 ? ` ${answered} asked for a person's words, and got them.` : "";
  return `${made} Of the ${total - waiting} decided, ${were(accepted)} approved as drafted${passed}.${asked}${rest}`;
}
