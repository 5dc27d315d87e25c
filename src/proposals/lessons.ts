import { groupBy, unique } from "../core/collections.js";
import { gapKey } from "../core/subject.js";
import { draftText, type MemoryEntry } from "./memory.js";
import { wentWell } from "./outcomes.js";
import { describesData, isOpen, isWithdrawn, type Proposal } from "./proposal.js";
import { Recall } from "./recall.js";

/** What people made of a proposal. One that a newer draft replaced, or that went stale, has none. */
export type Fate = "accepted" | "edited" | "answered" | "rejected" | "waiting";

/** Drafts, by their fates. Reverted ones count as rejected. */
export interface Fates extends Readonly<Record<Fate, number>> {
  readonly total: number;
  /** Of those accepted: the proof passed, and was checked against an expected answer. */
  readonly proven: number;
}

/** An entry of the memory, with what came of it. */
export interface Lesson {
  readonly entry: MemoryEntry;
  /** The draft that it is about. */
  readonly about: Proposal | undefined;
  /** What took that one's place. */
  readonly next: Proposal | undefined;
  readonly nextFate: Fate | undefined;
  /** Its gap has had no draft since, and gets none while it stands. */
  readonly mutes: boolean;
  /** The later drafts that were made with it, for any gap. */
  readonly shaped: Fates;
}

export interface MemoryFigures {
  /** Standing rules included. */
  readonly inForce: number;
  readonly standing: number;
  readonly retired: number;
  readonly muted: number;
  /** Each counts once, however many entries it was made with. */
  readonly shaped: Fates;
}

/** `proposals` come oldest first. */
export function lessonsOf(
  entries: readonly MemoryEntry[],
  proposals: readonly Proposal[],
): { lessons: Lesson[]; figures: MemoryFigures } {
  const byId = new Map(proposals.map((proposal) => [proposal.id, proposal]));
  // An answer comes before the question for its rest, which follows the same question.
  const followers = new Map(
    [...groupBy(proposals, ({ follows }) => follows)].map(([id, all]) => [
      id,
      all.findLast(({ ask }) => !ask) ?? all.at(-1),
    ]),
  );
  // A person's text is also superseded when it is moved onto a newer description, which leaves no entry.
  const edited = new Set(entries.flatMap(({ kind, proposal }) => (kind === "edit" ? proposal : [])));
  const latest = new Map(proposals.map((proposal) => [gapKey(proposal.gap), proposal]));
  const ofGap = groupBy(entries, ({ subject }) => gapKey(subject));
  const citing = groupBy(
    proposals.flatMap((proposal) => proposal.memory.map(({ id }) => ({ id, proposal }))),
    ({ id }) => id,
  );
  const fateOf = (proposal: Proposal): Fate | undefined => fate(proposal, edited.has(proposal.id));
  const tally = (drafts: readonly Proposal[]): Fates => {
    const all = drafts.flatMap((draft) => fateOf(draft) ?? []);
    const those = (wanted: Fate): number => all.filter((own) => own === wanted).length;
    return {
      ...{ total: all.length, accepted: those("accepted"), proven: drafts.filter(isProven).length },
      ...{
        edited: those("edited"),
        answered: those("answered"),
        rejected: those("rejected"),
        waiting: those("waiting"),
      },
    };
  };
  const lessons = entries.map((entry): Lesson => {
    const key = gapKey(entry.subject);
    let next = followers.get(entry.proposal);
    while (next && !fateOf(next) && followers.has(next.id)) next = followers.get(next.id);
    const last = latest.get(key);
    return {
      ...{ entry, about: byId.get(entry.proposal), next, nextFate: next && fateOf(next) },
      mutes: last !== undefined && barring(last, ofGap.get(key) ?? []) === entry,
      shaped: tally((citing.get(entry.id) ?? []).map(({ proposal }) => proposal)),
    };
  });
  const having = (wanted: MemoryEntry["status"]): number => entries.filter(({ status }) => status === wanted).length;
  const figures = {
    ...{ inForce: entries.length - having("retired"), standing: having("standing"), retired: having("retired") },
    muted: lessons.filter(({ mutes }) => mutes).length,
    shaped: tally(unique([...citing.values()].flat().map(({ proposal }) => proposal))),
  };
  return { lessons, figures };
}

/** The entry because of which nothing follows `last`, the latest proposal for its gap. */
export function barring(last: Proposal, entries: readonly MemoryEntry[]): MemoryEntry | undefined {
  if (last.kind === "learn")
    return ["rejected", "reverted"].includes(last.status)
      ? entries.find((entry) => entry.proposal === last.id && entry.status !== "retired" && entry.wording === null)
      : undefined;
  const isDrafted = last.kind === "incident" || (describesData(last) && last.gap.fingerprint !== "");
  if (!isDrafted || !(last.status === "rejected" || last.status === "reverted" || isWithdrawn(last))) return undefined;
  const recall = new Recall(entries, last.gap);
  // A change to the schema or to a link cannot be put in other words, so turning it down leaves no draft.
  const isOnlyDraft = last.kind === "healing" && !last.ask && !last.author && last.claims.length === 0 && !last.wording;
  return recall.muting ?? (isOnlyDraft ? recall.refusalOf(draftText(last.changes)) : undefined);
}

function fate(proposal: Proposal, wasEdited: boolean): Fate | undefined {
  const { status, ask } = proposal;
  if (isOpen(proposal)) return "waiting";
  if (status === "applied" || status === "approved") return "accepted";
  if (status === "rejected" || status === "reverted" || status === "reverting") return "rejected";
  if (status === "superseded" && wasEdited) return ask ? "answered" : "edited";
  return undefined;
}

function isProven({ status, proof }: Proposal): boolean {
  return status === "applied" && proof?.checked === true && wentWell(proof);
}
