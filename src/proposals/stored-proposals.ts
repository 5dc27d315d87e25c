import { InputError } from "../core/errors.js";
import { gapName } from "../core/subject.js";
import { type AuditEvent, audit } from "../store/audit.js";
import type { Action } from "../store/audit-events.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import { checkSeal, notPending } from "./decision-errors.js";
import { outcomeName, type Proof } from "./outcomes.js";
import { type Draft, type Journal, OPEN, type Proposal, type ProposalStatus, proposedText, seal } from "./proposal.js";
import { byReviewOrder } from "./review-order.js";

export interface Move {
  readonly actor: string;
  /** For the audit log. */
  readonly detail?: string;
  /** A person's decision, which the proposal shows. */
  readonly decision?: { readonly reason: string | null };
  readonly journal?: Journal;
  /** What the audit log says of it, where the new status would not tell what happened. */
  readonly logged?: Pick<AuditEvent, "action" | "text" | "reason">;
}

/** Proposals in the store. Each change of status is in the audit log, or did not happen. */
export class StoredProposals {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** With `whyEdited`, it is a person's edit of the proposal that it follows. */
  add(draft: Draft, actor: string, whyEdited?: string): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const { id, ...stamp } = await store.stamp("p");
      const [status, digest] = [draft.ask ? "asking" : "pending", seal(draft.changes)];
      await store.insert("proposals", [{ id, ...stamp, status, digest, body: JSON.stringify(draft) }]);
      const detail = [
        `${draft.gap.rule} on ${gapName(draft.gap)}`,
        draft.follows && `after ${draft.follows}`,
        draft.author ? `in the words of ${draft.author}` : draft.model && `by ${draft.model}`,
      ];
      const action = whyEdited === undefined ? "drafted" : "edited";
      const event = { actor, action, reason: whyEdited, detail: detail.filter(Boolean).join(", ") } as const;
      await audit(store, { ...aboutProposal(id, draft), ...event });
      return new StoredProposals(store).get(id);
    });
  }

  /** Adds it in place of the open proposals for the same finding. One of those with the same content stands instead. */
  addInstead(
    draft: Draft,
    actor: string,
    isSame = ({ gap }: Proposal): boolean => gap.rule === draft.gap.rule && gap.fingerprint === draft.gap.fingerprint,
  ): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const proposals = new StoredProposals(store);
      const same = (await proposals.open()).filter((other) => other.kind === draft.kind && isSame(other));
      const twin = same.find(({ digest }) => digest === seal(draft.changes));
      return twin ?? proposals.replace(same, { ...draft, follows: same[0]?.id ?? draft.follows }, actor);
    });
  }

  /** Adds it, and ends these open ones. Nothing changes if one of them has been decided meanwhile. */
  replace(old: readonly Proposal[], draft: Draft, actor: string, whyEdited?: string): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const proposals = new StoredProposals(store);
      const isAnswer = whyEdited !== undefined && old.some(({ ask }) => ask);
      const proposal = await proposals.add(draft, actor, isAnswer ? undefined : whyEdited);
      const answered = isAnswer && {
        logged: { action: "answered", text: proposedText(draft), reason: whyEdited } as const,
      };
      for (const one of old) {
        const successor = whyEdited === undefined ? "A newer draft" : one.ask ? "An answer" : "An edit";
        const detail = `${successor}, ${proposal.id}, took its place.`;
        if (!(await proposals.move(one, "superseded", { actor, detail, ...answered })))
          throw notPending(await proposals.get(one.id));
      }
      return proposal;
    });
  }

  countOpen(): Promise<number> {
    return this.#store.count("proposals", { status: OPEN });
  }

  /** Newest first. */
  async withStatus(status: readonly ProposalStatus[], offset: number, limit: number): Promise<Proposal[]> {
    const rows = this.#store.select("proposals", { status }).selectAll().orderBy("number", "desc");
    return (await rows.limit(limit).offset(offset).execute()).map(toProposal);
  }

  /** In the order of review. */
  async open(): Promise<Proposal[]> {
    return (await this.list(OPEN)).sort(byReviewOrder);
  }

  /** Those whose write or revert is decided and has not ended. */
  interrupted(): Promise<Proposal[]> {
    return this.list(["approved", "reverting"]);
  }

  /** Oldest first. */
  async list(status?: readonly ProposalStatus[]): Promise<Proposal[]> {
    return (await this.#store.select("proposals", { status }).selectAll().orderBy("number").execute()).map(toProposal);
  }

  /** By its id, or by as much of the id's start as only one has. */
  async get(id: string): Promise<Proposal> {
    const start = `p-${id.trim().toLowerCase().replace(/^p-/, "")}`;
    const [row, another] = /^p-[0-9a-f]{3,}$/.test(start)
      ? await this.#store.select("proposals").selectAll().where("id", "like", `${start}%`).limit(2).execute()
      : [];
    if (row && !another) return toProposal(row);
    const problem = another ? `More than one proposal starts with ${start}.` : `There is no proposal ${id}.`;
    throw new InputError("proposal_not_found", problem, { command: "proposals", sentence: "{} lists them." });
  }

  /** Every decision starts here, so none is about altered content. `shown` is the digest of what the person saw. */
  async sealed(id: string, shown?: string): Promise<Proposal> {
    const proposal = await this.get(id);
    checkSeal(proposal, shown);
    return proposal;
  }

  /** Changes the status only if it is still as given, so that of two deciders at once, one wins. */
  move({ id, status }: Pick<Proposal, "id" | "status">, to: ProposalStatus & Action, move: Move): Promise<boolean> {
    const { actor, detail, decision, journal } = move;
    const values = {
      status: to,
      ...(decision && { decided_by: actor, decided_at: new Date().toISOString(), reason: decision.reason }),
      ...(journal && { journal: JSON.stringify(journal) }),
    };
    return this.#store.transaction(async (store) => {
      if (!(await store.update("proposals", { id, status }, values))) return false;
      const proposal = await new StoredProposals(store).get(id);
      const event = { actor, action: to, reason: proposal.reason, detail: detail ?? decision?.reason ?? "" };
      await audit(store, { ...aboutProposal(id, proposal), ...event, ...move.logged });
      return true;
    });
  }

  /** Gives an open proposal a later run, its trial, or the memory as it is now. What was sealed does not change. */
  async refresh(
    { id, status }: Proposal,
    fields: Partial<Pick<Draft, "gap" | "run" | "questions" | "trial" | "trialNote" | "usage" | "memory" | "recalled">>,
  ): Promise<Proposal> {
    const { body } = await this.#store.select("proposals", { id }).select("body").executeTakeFirstOrThrow();
    await this.#store.update("proposals", { id, status }, { body: JSON.stringify({ ...JSON.parse(body), ...fields }) });
    return this.get(id);
  }

  saveProof(id: string, outcome: Proof | { readonly note: string }, actor: string): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const save = (proof: string | null, proof_note: string | null): Promise<boolean> =>
        store.update("proposals", { id, status: "applied" }, { proof, proof_note });
      const saved = await ("note" in outcome ? save(null, outcome.note) : save(JSON.stringify(outcome), null));
      const proposal = await new StoredProposals(store).get(id);
      if (saved && !("note" in outcome))
        await audit(store, { ...aboutProposal(id, proposal), actor, action: "proved", detail: outcomeName(outcome) });
      return proposal;
    });
  }
}

/** What each of its entries in the audit log holds. */
export function aboutProposal(id: string, draft: Draft): Omit<AuditEvent, "actor" | "action"> {
  return { subject: id, target: gapName(draft.gap), table: draft.gap.table, text: proposedText(draft) };
}

function toProposal({ id, status, digest, ...row }: Tables["proposals"]): Proposal {
  const unproven = status === "applied" ? "The proof has not run yet." : "It is not applied.";
  return {
    ...{ id, status, digest, ...JSON.parse(row.body) },
    createdAt: row.created_at,
    decidedBy: row.decided_by,
    decidedAt: row.decided_at,
    reason: row.reason,
    journal: row.journal && JSON.parse(row.journal),
    proof: row.proof && JSON.parse(row.proof),
    proofNote: row.proof === null ? (row.proof_note ?? unproven) : null,
  };
}
