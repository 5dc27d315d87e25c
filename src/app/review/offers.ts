import type { Catalog } from "../../catalog/catalog.js";
import { type Change, factId } from "../../catalog/facts.js";
import { onTodaysText } from "../../catalog/sources/approved-text.js";
import { groupBy } from "../../core/collections.js";
import { MetamendError } from "../../core/errors.js";
import { gapKey } from "../../core/subject.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { Memory, type MemoryEntry } from "../../proposals/memory.js";
import { wentWell } from "../../proposals/outcomes.js";
import { isOpen, isWithdrawn, type Proposal } from "../../proposals/proposal.js";
import type { Workspace } from "../project/workspace.js";
import { KINDS } from "./kinds/index.js";
import type { NoRedraft } from "./kinds/kind.js";
import { placedElsewhere } from "./other-catalog.js";
import { editableAs } from "./revise.js";
import { goneFrom, goneTarget } from "./since-drafted/gone-target.js";
import { type NowPersonal, nowPersonal } from "./since-drafted/now-personal.js";
import { isOnOtherData } from "./since-drafted/still-true.js";

/** What the use cases would accept for a proposal now, so that a page offers nothing else. */
export interface Offers {
  readonly approve: boolean;
  readonly edit: "text" | "owner" | undefined;
  readonly reject: boolean;
  readonly redraft: boolean;
  /** Why not, where a reviewer would expect to be able to. */
  readonly noRedraft: NoRedraft | undefined;
  /** The entries of the memory that have changed since it was drafted, and that bear on it. */
  readonly behind: readonly MemoryEntry[];
  /** It has no whole trial with today's agent, and a redraft would give it one. */
  readonly trial: boolean;
  readonly prove: boolean;
  readonly revert: boolean;
  /** Its changes whose target is neither as it expects nor as it leaves it. Each one's `before` is what is there now. */
  readonly overtaken: readonly Change[];
  /** The applied proposal that wrote there since. */
  readonly overtakenBy: Proposal | undefined;
  /** The latest of the drafts that followed it. */
  readonly successor: Proposal | undefined;
  /** Why the catalog could not be read. Its targets are then taken to be as it expects. */
  readonly unread: MetamendError | undefined;
  /** The warehouse has been replaced since it was drafted, so an approval first holds it against today's data. */
  readonly onOtherData: boolean;
  /** Why an approval would end without a proof. */
  readonly noProof: MetamendError | undefined;
  /** Says so where it waits, and its table or column is gone or it lists personal values. It can then only be rejected. */
  readonly gone: string | undefined;
  /** Says so where it is for another catalog than the one in use. */
  readonly elsewhere: string | undefined;
}

export async function offers(workspace: Workspace, proposal: Proposal, personal?: NowPersonal): Promise<Offers> {
  const { status, changes, proof, journal } = proposal;
  const kind = KINDS[proposal.kind];
  const all = await workspace.proposals.list();
  // A revert looks only at what the approval itself wrote.
  const watched =
    status === "applied" ? (journal?.own ?? []).flatMap((i) => changes[i] ?? []) : status === "pending" ? changes : [];
  const elsewhere = placedElsewhere(workspace, watched);
  const { overtaken, unread } = await lookAt(workspace, proposal, elsewhere ? [] : watched);
  const barred = (personal ?? (await nowPersonal(workspace))).whyNotWrite(proposal);
  const gone = isOpen(proposal) ? ((await goneTarget(workspace, proposal)) ?? barred) : undefined;
  const holds = overtaken.length === 0 && !elsewhere && !gone;
  const ended = status === "stale" || status === "rejected" || status === "reverted" || isWithdrawn(proposal);
  const successor = isOpen(proposal) || status === "applied" ? undefined : successorOf(proposal, all);
  const behind = isOpen(proposal) ? behindMemory(proposal, await new Memory(workspace.store).list()) : [];
  const wantsRedraft = behind.length > 0 || (ended && !successor) || (status === "pending" && !holds);
  const whyNoRedraft = async (): Promise<NoRedraft | undefined> =>
    barred ? { problem: barred } : kind.whyNoRedraft(workspace, proposal);
  const noRedraft = wantsRedraft ? await whyNoRedraft() : undefined;
  const proven = proof !== null && wentWell(proof);
  return {
    approve: (status === "approved" && (!!journal || !barred)) || (status === "pending" && holds),
    edit: isOpen(proposal) && !gone ? editableAs(proposal) : undefined,
    reject: isOpen(proposal),
    redraft: wantsRedraft && !noRedraft,
    noRedraft,
    behind,
    trial: status === "pending" && !wantsRedraft && ((await kind.canTry?.(workspace, proposal)) ?? false),
    prove: status === "applied" && !proven && !elsewhere && ((await kind.canProve?.(workspace, proposal)) ?? false),
    revert: (status === "applied" && holds) || status === "reverting" || (status === "approved" && !!journal),
    overtaken,
    overtakenBy: overtaken.length > 0 ? writerSince(proposal, all) : undefined,
    successor,
    unread,
    elsewhere,
    gone,
    onOtherData: status === "pending" && holds && (await isOnOtherData(workspace, proposal)),
    noProof: status === "pending" && holds ? await kind.whyNoProof?.(workspace, proposal) : undefined,
  };
}

async function lookAt(
  workspace: Workspace,
  { kind, status }: Proposal,
  changes: readonly Change[],
): Promise<Pick<Offers, "overtaken" | "unread">> {
  try {
    const undo = status === "applied" || status === "reverting";
    const now = changes.length > 0 ? await KINDS[kind].destination(workspace).current(changes, undo) : [];
    const held = changes.map((change, i) => (status === "applied" ? onTodaysText(change, now[i] ?? null) : change));
    const overtaken = held.flatMap((change, i) =>
      now[i] === change.before || now[i] === change.after ? [] : { ...change, before: now[i] ?? null },
    );
    return { overtaken, unread: undefined };
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return { overtaken: [], unread: error };
  }
}

/** The ids of the open proposals that can no longer be approved or answered. A catalog that is elsewhere is not asked about each. */
export async function outdatedAmong(
  workspace: Workspace,
  proposals: readonly Proposal[],
  catalog: Pick<Catalog, "tables"> | undefined,
): Promise<string[]> {
  const applied = workspace.catalog.location ? await workspace.proposals.list(["applied"]) : undefined;
  const pending = proposals.filter(({ status }) => status === "pending");
  const outdated = applied
    ? pending.map((proposal) => writerSince(proposal, applied) !== undefined)
    : await areOvertaken(workspace, pending);
  const gone = catalog ? proposals.filter((proposal) => isOpen(proposal) && goneFrom(catalog, proposal)) : [];
  const moved = pending.filter(({ changes }, i) => outdated[i] || placedElsewhere(workspace, changes));
  return [...gone, ...moved].map(({ id }) => id);
}

/** The same proposals, as a list should show them: one that waits and can no longer be approved is stale, and comes last. */
export async function asTheyStand(
  workspace: Workspace,
  proposals: readonly Proposal[],
  read?: () => Promise<Catalog>,
): Promise<Proposal[]> {
  if (!proposals.some(isOpen)) return [...proposals];
  const personal = await nowPersonal(workspace, read);
  const outdated = await outdatedAmong(workspace, proposals, personal.catalog);
  const isStale = (one: Proposal): boolean =>
    outdated.includes(one.id) ||
    (isOpen(one) && personal.catalog !== undefined && personal.whyNotWrite(one) !== undefined);
  const stale = proposals.filter(isStale);
  return [
    ...proposals.filter((one) => !stale.includes(one)),
    ...stale.map((one) => ({ ...one, status: "stale" }) as const),
  ];
}

/** Each look reads the whole catalog, so there is one for each kind. */
async function areOvertaken(workspace: Workspace, pending: readonly Proposal[]): Promise<boolean[]> {
  const now = new Map<string, string | null>();
  for (const same of groupBy(pending, ({ kind }) => kind).values()) {
    const { overtaken } = await lookAt(
      workspace,
      same[0],
      same.flatMap(({ changes }) => changes),
    );
    for (const change of overtaken) now.set(factId(change), change.before);
  }
  const isOvertaken = (change: Change): boolean =>
    ![undefined, change.before, change.after].includes(now.get(factId(change)));
  return pending.map(({ changes }) => changes.some(isOvertaken));
}

function writerSince({ id, createdAt, decidedAt, changes }: Proposal, all: readonly Proposal[]): Proposal | undefined {
  const clashes = (other: Change): boolean =>
    changes.some((own) => factId(own) === factId(other) && own.before !== other.after && own.after !== other.after);
  return all.findLast(
    (other) =>
      other.id !== id &&
      other.status === "applied" &&
      (other.decidedAt ?? "") >= (decidedAt ?? createdAt) &&
      other.changes.some(clashes),
  );
}

export function successorOf(proposal: Proposal, all: readonly Proposal[]): Proposal | undefined {
  let last = proposal;
  // They come oldest first, so one pass follows the whole chain. A repair's subject changes with its incidents.
  for (const other of all)
    if (other.follows === last.id && (other.repair || gapKey(other.gap) === gapKey(last.gap))) last = other;
  return last === proposal ? undefined : last;
}
