import { type Change, describeFact, factId } from "../catalog/facts.js";
import { MetamendError, OutageError, RefusedError } from "../core/errors.js";
import { list } from "../core/prose.js";
import { withLease } from "../store/lease.js";
import type { Store } from "../store/store.js";
import type { Destination } from "./destination.js";
import { Memory } from "./memory.js";
import type { Journal, Proposal } from "./proposal.js";
import { checkSeal, notPending, redraftAdvice } from "./refusals.js";
import { StoredProposals } from "./stored-proposals.js";

const LEASE = "catalog-write";
const WAIT_SECONDS = 120;

export interface Recovered {
  readonly proposal: Proposal;
  /** Why it is still neither finished nor undone. */
  readonly problem: string | null;
}

/** What a kind of proposal adds to being applied. */
export interface ApplyHooks {
  /** Throws if a pending proposal no longer stands on what it was drafted from. */
  check(proposal: Proposal): Promise<void>;
  /** Runs in the transaction that marks it applied. */
  onApplied(store: Store, proposal: Proposal): Promise<void>;
}

/**
 * The only holder of the catalog's writer. One write runs at a time in a workspace, and its journal is saved first.
 * Each step can be repeated, so finishing an interrupted write is the same code as making it.
 */
export class Applier {
  readonly #store: Store;
  readonly #log: StoredProposals;
  readonly #catalog: Destination;
  readonly #actor: string;
  readonly #hooks: ApplyHooks;

  constructor(store: Store, catalog: Destination, actor: string, hooks: ApplyHooks) {
    this.#hooks = hooks;
    this.#store = store;
    this.#log = new StoredProposals(store);
    this.#catalog = catalog;
    this.#actor = actor;
  }

  /** Writes the sealed changes and reads them back. `digest` is that of what the person was shown. */
  approve(id: string, digest?: string): Promise<Proposal> {
    return this.#alone(id, async (proposal) => {
      checkSeal(proposal, digest);
      if (proposal.status === "approved") return this.#finish(proposal, true);
      if (proposal.status !== "pending") throw notPending(proposal);
      await this.#hooks.check(proposal);
      // A catalog that is down or read-only should leave the proposal as it was.
      await this.#catalog.checkWritable(proposal.changes);
      const { fresh, changed } = await this.#compare(proposal.changes);
      if (changed.length > 0) {
        await this.#log.move(proposal, "stale", { actor: this.#actor, detail: changedSince(changed) });
        throw stale(proposal, changed, "Nothing was written.");
      }
      const own = fresh.map((change) => proposal.changes.indexOf(change));
      const journal = { own, undo: null, recovery: null, writtenAt: null };
      const decision = { actor: this.#actor, decision: { reason: null }, detail: `digest ${proposal.digest}`, journal };
      if (!(await this.#log.move(proposal, "approved", decision))) throw notPending(await this.#log.get(id));
      return this.#finish(await this.#log.get(id), false);
    });
  }

  /** Takes back an applied proposal, or as much of an interrupted one as was written. */
  revert(id: string, reason: string): Promise<Proposal> {
    return this.#alone(id, async (proposal) => {
      checkSeal(proposal);
      if (proposal.status === "reverting") return this.#finishUndo(proposal, true);
      if (proposal.status !== "applied" && proposal.status !== "approved")
        throw new RefusedError(
          "proposal_not_applied",
          `${proposal.id} is ${proposal.status}, so there is nothing to revert.`,
        );
      const { changed } = await this.#compare(ownChanges(proposal));
      if (changed.length > 0 && proposal.status === "applied") throw await this.#editedSince(proposal, changed);
      return this.#undo(proposal, "reverted", reason);
    });
  }

  /** Finishes or undoes what a crash or an outage left half done. Work that is still going on is left alone. */
  async recover(except?: string): Promise<Recovered[]> {
    const recovered: Recovered[] = [];
    await withLease(this.#store, LEASE, 0, async () => {
      for (const proposal of await this.#log.interrupted()) {
        if (proposal.id === except) continue;
        let problem: string | null = null;
        try {
          checkSeal(proposal);
          await (proposal.status === "approved" ? this.#finish(proposal, true) : this.#finishUndo(proposal, true));
        } catch (error) {
          if (!(error instanceof MetamendError)) throw error;
          if (error.code !== "proposal_stale") problem = error.message;
        }
        recovered.push({ proposal: await this.#log.get(proposal.id), problem });
      }
    });
    return recovered;
  }

  async #alone(id: string, work: (proposal: Proposal) => Promise<Proposal>): Promise<Proposal> {
    const done = await withLease(this.#store, LEASE, WAIT_SECONDS, async () => work(await this.#log.get(id)));
    if (done) return done.value;
    throw new OutageError(
      "catalog_busy",
      `Another write to the catalog has gone on for ${WAIT_SECONDS} s. Try again when it ends.`,
    );
  }

  async #finish(proposal: Proposal, interrupted: boolean): Promise<Proposal> {
    const { id, changes, decidedBy } = proposal;
    const { conflicts } = await this.#catalog.write(changes, { proposal: id, actor: decidedBy ?? this.#actor });
    if (conflicts.length > 0) {
      await this.#undo(proposal, "stale", changedSince(conflicts));
      throw stale(proposal, conflicts, "Whatever it had written is undone.");
    }
    await this.#readBack(changes, `approve ${id}`);
    const journal: Journal = {
      ...journalOf(proposal),
      recovery: interrupted ? "finished" : null,
      writtenAt: new Date().toISOString(),
    };
    const detail = `${interrupted ? "Finished after an interruption: " : ""}${list(changes.map(describeFact))}`;
    await this.#store.transaction(async (store) => {
      if (await new StoredProposals(store).move(proposal, "applied", { actor: this.#actor, detail, journal }))
        await this.#hooks.onApplied(store, proposal);
    });
    return this.#log.get(id);
  }

  async #undo(proposal: Proposal, to: "reverted" | "stale", reason: string): Promise<Proposal> {
    const reversal = await this.#catalog.reverse(ownChanges(proposal));
    const { fresh: changes } = await this.#compare(reversal.changes);
    await this.#catalog.checkWritable(changes);
    const [actor, old] = [this.#actor, journalOf(proposal)];
    const recovery = proposal.status === "approved" ? "undone" : old.recovery;
    const journal: Journal = { ...old, recovery, undo: { ...reversal, changes, actor, to } };
    await this.#store.transaction(async (store) => {
      const decision = to === "reverted" && { decision: { reason } };
      await new StoredProposals(store).move(proposal, "reverting", { actor, detail: reason, journal, ...decision });
      if (decision) await new Memory(store).remember(proposal, { kind: "revert", reason, actor, wording: null });
    });
    return this.#finishUndo(await this.#log.get(proposal.id), false);
  }

  async #finishUndo(proposal: Proposal, interrupted: boolean): Promise<Proposal> {
    const journal = journalOf(proposal);
    if (!journal.undo) return proposal;
    const { actor, to } = journal.undo;
    // What someone has edited since the undo began is theirs now.
    const { changed } = await this.#compare(journal.undo.changes);
    const changes = journal.undo.changes.filter((change) => !changed.includes(change));
    const { conflicts } = await this.#catalog.write(changes, { proposal: proposal.id, actor, undo: true });
    const rest = changes.filter((change) => !conflicts.includes(change));
    if (conflicts.length > 0) await this.#catalog.write(rest, { proposal: proposal.id, actor, undo: true });
    await this.#readBack(rest, `revert ${proposal.id}`);
    const kept = [...changed, ...conflicts].map(
      (change) => `The ${describeFact(change)} has changed since, and stays as it is.`,
    );
    const leftovers = [...journal.undo.leftovers, ...kept];
    const how =
      journal.recovery === "undone"
        ? "Its unfinished write was undone."
        : interrupted && "Finished after an interruption.";
    const detail = [how, ...leftovers].filter(Boolean).join(" ");
    await this.#log.move(proposal, to, {
      actor: this.#actor,
      detail,
      journal: { ...journal, undo: { ...journal.undo, leftovers } },
    });
    return this.#log.get(proposal.id);
  }

  /** Those that are still to be made, and those whose target is neither as they expect it nor as they leave it. */
  async #compare(changes: readonly Change[]): Promise<{ fresh: Change[]; changed: Change[] }> {
    const now = await this.#catalog.current(changes);
    return {
      fresh: changes.filter(({ before, after }, i) => now[i] === before && before !== after),
      changed: changes.filter(({ before, after }, i) => now[i] !== before && now[i] !== after),
    };
  }

  async #readBack(changes: readonly Change[], command: string): Promise<void> {
    const { fresh, changed } = await this.#compare(changes);
    if (fresh.length + changed.length === 0) return;
    const problem = `The ${list([...fresh, ...changed].map(describeFact))} did not read back as written.`;
    throw new OutageError("read_back_failed", `${problem} "metamend ${command}" tries again.`);
  }

  async #editedSince({ id, decidedAt }: Proposal, changed: readonly Change[]): Promise<RefusedError> {
    const later = (await this.#log.list()).findLast(
      (other) =>
        other.status === "applied" &&
        (other.decidedAt ?? "") > (decidedAt ?? "") &&
        other.changes.some((change) => changed.some((own) => factId(own) === factId(change))),
    );
    const advice = later ? `Revert ${later.id} first.` : "Take the words out by hand.";
    const problem = `The ${list(changed.map(describeFact))} has been edited since ${id} was applied, so nothing was reverted.`;
    return new RefusedError("edited_since", `${problem} ${advice}`);
  }
}

/** Release 0.1 kept no journal. */
function journalOf({ journal, changes }: Proposal): Journal {
  return journal ?? { own: [...changes.keys()], undo: null, recovery: null, writtenAt: null };
}

function ownChanges(proposal: Proposal): Change[] {
  return journalOf(proposal).own.flatMap((i) => proposal.changes[i] ?? []);
}

function changedSince(changes: readonly Change[]): string {
  return `the ${list(changes.map(describeFact))} changed after it was drafted`;
}

function stale({ id }: Proposal, changed: readonly Change[], outcome: string): RefusedError {
  return new RefusedError(
    "proposal_stale",
    `${id} is stale: ${changedSince(changed)}. ${outcome} ${redraftAdvice(id)}`,
  );
}
