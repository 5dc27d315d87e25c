import { type Change, describeFact, factId } from "../catalog/facts.js";
import { onTodaysText } from "../catalog/sources/approved-text.js";
import { MetamendError, OutageError, RefusedError, type Step } from "../core/errors.js";
import { list } from "../core/prose.js";
import { withLease } from "../store/lease.js";
import type { Store } from "../store/store.js";
import { recordApproval } from "./approval.js";
import { notPending, redraftStep } from "./decision-errors.js";
import type { Destination } from "./destination.js";
import { Memory } from "./memory.js";
import type { Journal, Proposal } from "./proposal.js";
import { NO_REASON } from "./review.js";
import { StoredProposals } from "./stored-proposals.js";

const LEASE = "catalog-write";
const WAIT_SECONDS = 120;
const NO_JOURNAL: Journal = { own: [], undo: null, recovery: null, writtenAt: null };

export interface Recovered {
  readonly proposal: Proposal;
  /** Why it is still neither finished nor undone. */
  readonly problem: string | null;
  readonly step?: Step | undefined;
}

/** Finishes or undoes what a crash or an outage left half done. Work that is still going on is left alone. */
export async function recoverWrites(
  store: Store,
  applierOf: (proposal: Proposal) => Applier,
  except?: string,
): Promise<Recovered[]> {
  const proposals = new StoredProposals(store);
  const recovered: Recovered[] = [];
  await withLease(store, LEASE, 0, async () => {
    for (const proposal of await proposals.interrupted()) {
      if (proposal.id === except) continue;
      let failure: MetamendError | undefined;
      try {
        await applierOf(proposal).goOn(await proposals.sealed(proposal.id));
      } catch (error) {
        if (!(error instanceof MetamendError)) throw error;
        if (error.code !== "proposal_stale") failure = error;
      }
      recovered.push({
        proposal: await proposals.get(proposal.id),
        problem: failure?.problem ?? null,
        step: failure?.step,
      });
    }
  });
  return recovered;
}

/**
 * Writes one kind of proposal. One write runs at a time in a workspace, and its journal is saved first.
 * Each step can be repeated, so finishing an interrupted write is the same code as making it.
 */
export class Applier {
  readonly #store: Store;
  readonly #proposals: StoredProposals;
  readonly #catalog: Destination;
  readonly #actor: string;

  constructor(store: Store, catalog: Destination, actor: string) {
    this.#store = store;
    this.#proposals = new StoredProposals(store);
    this.#catalog = catalog;
    this.#actor = actor;
  }

  /** Writes the sealed changes and reads them back. `digest` is that of what the person was shown. */
  approve(id: string, digest: string | undefined): Promise<Proposal> {
    return this.#alone(id, digest, async (proposal) => {
      if (proposal.status === "approved") return this.goOn(proposal);
      if (proposal.status !== "pending") throw notPending(proposal);
      return this.#begin(proposal);
    });
  }

  /** The same for an approval that is recorded already. One that has been withdrawn or written is left as it is. */
  write(id: string): Promise<Proposal> {
    return this.#alone(id, undefined, async (proposal) =>
      proposal.status === "approved" ? this.goOn(proposal) : proposal,
    );
  }

  /** Takes back an applied proposal, or as much of an interrupted one as was written. */
  revert(id: string, reason: string | null): Promise<Proposal> {
    return this.#alone(id, undefined, async (proposal) => {
      const { status } = proposal;
      if (status === "reverting") return this.goOn(proposal);
      if (status !== "applied" && status !== "approved")
        throw new RefusedError("proposal_not_applied", `${proposal.id} is ${status}, so there is nothing to revert.`);
      const written = ownChanges(proposal);
      const now = await this.#catalog.current(written, true);
      const own = written.map((change, i) => (status === "applied" ? onTodaysText(change, now[i] ?? null) : change));
      const changed = own.filter(({ before, after }, i) => now[i] !== before && now[i] !== after);
      if (changed.length > 0 && status === "applied") throw await this.#editedSince(proposal, changed);
      return this.#undo(proposal, "reverted", reason, status === "approved" && proposal.journal !== null, own);
    });
  }

  /** Ends a write or an undo that was interrupted. The caller holds the lease. */
  goOn(proposal: Proposal): Promise<Proposal> {
    if (proposal.status !== "approved") return this.#finishUndo(proposal, true);
    return proposal.journal ? this.#finish(proposal, true) : this.#begin(proposal);
  }

  /** It is pending, or its approval is recorded and nothing has been written yet. */
  async #begin(proposal: Proposal): Promise<Proposal> {
    const actor = this.#actor;
    await this.#catalog.check?.(proposal).catch(async (error: unknown) => {
      if (error instanceof RefusedError && proposal.status === "approved")
        await this.#proposals.move(proposal, "stale", { actor, detail: error.problem });
      throw error;
    });
    // A catalog that is down or read-only should leave the proposal as it was.
    await this.#catalog.checkWritable(proposal.changes);
    const { fresh, changed } = await this.#compare(proposal.changes);
    if (changed.length > 0) {
      await this.#proposals.move(proposal, "stale", { actor, detail: changedSince(changed) });
      throw stale(proposal, changed, "Nothing was written.");
    }
    const journal = { ...NO_JOURNAL, own: fresh.map((change) => proposal.changes.indexOf(change)) };
    await this.#store.transaction(async (store) => {
      const { id, status, digest } = proposal;
      if (status === "pending") await recordApproval(store, id, digest, actor);
      // The approval may have been withdrawn meanwhile.
      if (!(await store.update("proposals", { id, status: "approved" }, { journal: JSON.stringify(journal) })))
        throw new RefusedError("proposal_not_pending", `The approval of ${id} was withdrawn. Nothing was written.`);
    });
    return this.#finish(await this.#proposals.get(proposal.id), false);
  }

  async #alone(
    id: string,
    digest: string | undefined,
    work: (sealed: Proposal) => Promise<Proposal>,
  ): Promise<Proposal> {
    const done = await withLease(this.#store, LEASE, WAIT_SECONDS, () => this.#proposals.sealed(id, digest).then(work));
    if (done) return done.value;
    const problem = `Another write to the catalog has gone on for ${WAIT_SECONDS} s. Try again when it ends.`;
    throw new OutageError("catalog_busy", problem);
  }

  async #finish(proposal: Proposal, interrupted: boolean): Promise<Proposal> {
    const { id, changes, decidedBy } = proposal;
    const { conflicts } = await this.#catalog.write(changes, { proposal: id, actor: decidedBy ?? this.#actor });
    if (conflicts.length > 0) {
      await this.#undo(proposal, "stale", changedSince(conflicts), interrupted);
      throw stale(proposal, conflicts, "Whatever it had written is undone.");
    }
    await this.#readBack(changes, `approve ${id}`);
    const recovery = interrupted ? "finished" : null;
    const journal: Journal = { ...journalOf(proposal), recovery, writtenAt: new Date().toISOString() };
    const detail = `${interrupted ? "Finished after an interruption: " : ""}${list(changes.map(describeFact))}`;
    await this.#store.transaction(async (store) => {
      if (await new StoredProposals(store).move(proposal, "applied", { actor: this.#actor, detail, journal }))
        await this.#catalog.onApplied?.(store, proposal);
    });
    return this.#proposals.get(id);
  }

  async #undo(
    proposal: Proposal,
    to: "reverted" | "stale",
    reason: string | null,
    interrupted: boolean,
    own = ownChanges(proposal),
  ): Promise<Proposal> {
    const reversal = await this.#catalog.reverse(own);
    const { fresh: changes } = await this.#compare(reversal.changes, true);
    await this.#catalog.checkWritable(changes);
    const [actor, old] = [this.#actor, journalOf(proposal)];
    const recovery = interrupted ? "undone" : old.recovery;
    const journal: Journal = { ...old, recovery, undo: { ...reversal, changes, actor, to } };
    await this.#store.transaction(async (store) => {
      const decision = to === "reverted" && { decision: { reason } };
      const move = { actor, detail: reason ?? "", journal, ...decision };
      await new StoredProposals(store).move(proposal, "reverting", move);
      const lesson = { kind: "revert", reason: reason ?? NO_REASON, actor, wording: null } as const;
      if (decision) await new Memory(store).remember(proposal, lesson);
    });
    return this.#finishUndo(await this.#proposals.get(proposal.id), false);
  }

  async #finishUndo(proposal: Proposal, interrupted: boolean): Promise<Proposal> {
    const journal = journalOf(proposal);
    if (!journal.undo) return proposal;
    const { actor, to } = journal.undo;
    // What someone has edited since the undo began is theirs now.
    const { changed } = await this.#compare(journal.undo.changes, true);
    const changes = journal.undo.changes.filter((change) => !changed.includes(change));
    const { conflicts } = await this.#catalog.write(changes, { proposal: proposal.id, actor, undo: true });
    const rest = changes.filter((change) => !conflicts.includes(change));
    if (conflicts.length > 0) await this.#catalog.write(rest, { proposal: proposal.id, actor, undo: true });
    await this.#readBack(rest, `revert ${proposal.id}`, true);
    const kept = [...changed, ...conflicts].map(
      (change) => `The ${describeFact(change)} has changed since, and stays as it is.`,
    );
    const leftovers = [...journal.undo.leftovers, ...kept];
    const late = interrupted ? ["Finished after an interruption."] : [];
    const detail = [
      ...(journal.recovery === "undone" ? ["Its unfinished write was undone."] : late),
      ...leftovers,
    ].join(" ");
    const undo = { ...journal.undo, leftovers };
    await this.#store.transaction(async (store) => {
      const move = { actor: this.#actor, detail, journal: { ...journal, undo } };
      if ((await new StoredProposals(store).move(proposal, to, move)) && to === "reverted")
        await this.#catalog.onReverted?.(store, proposal);
    });
    return this.#proposals.get(proposal.id);
  }

  /** Those that are still to be made, and those whose target is neither as they expect it nor as they leave it. */
  async #compare(changes: readonly Change[], undo = false): Promise<{ fresh: Change[]; changed: Change[] }> {
    const now = await this.#catalog.current(changes, undo);
    return {
      fresh: changes.filter(({ before, after }, i) => now[i] === before && before !== after),
      changed: changes.filter(({ before, after }, i) => now[i] !== before && now[i] !== after),
    };
  }

  async #readBack(changes: readonly Change[], command: string, undo = false): Promise<void> {
    const { fresh, changed } = await this.#compare(changes, undo);
    if (fresh.length + changed.length === 0) return;
    const problem = `The ${list([...fresh, ...changed].map(describeFact))} did not read back as written.`;
    throw new OutageError("read_back_failed", problem, { command, sentence: "{} tries again." });
  }

  async #editedSince({ id, decidedAt }: Proposal, changed: readonly Change[]): Promise<RefusedError> {
    const later = (await this.#proposals.list(["applied"])).findLast(
      (other) =>
        (other.decidedAt ?? "") > (decidedAt ?? "") &&
        other.changes.some((change) => changed.some((own) => factId(own) === factId(change))),
    );
    const advice = later
      ? `Revert ${later.id} first.`
      : "To change what is there now, edit the file, the comment or the DataHub text that it came from.";
    const problem = `The ${list(changed.map(describeFact))} has been edited since ${id} was applied, so nothing was reverted.`;
    return new RefusedError("edited_since", `${problem} ${advice}`);
  }
}

function journalOf({ journal }: Proposal): Journal {
  return journal ?? NO_JOURNAL;
}

function ownChanges(proposal: Proposal): Change[] {
  return journalOf(proposal).own.flatMap((i) => proposal.changes[i] ?? []);
}

function changedSince(changes: readonly Change[]): string {
  return `the ${list(changes.map(describeFact))} changed after it was drafted`;
}

function stale({ id }: Proposal, changed: readonly Change[], outcome: string): RefusedError {
  return new RefusedError("proposal_stale", `${id} is stale: ${changedSince(changed)}. ${outcome}`, redraftStep(id));
}
