import { InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { gapName } from "../core/subject.js";
import { NO_USAGE } from "../core/usage.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import { type Action, audit } from "./audit.js";
import { NO_OTHERS, outcomeName, type Proof } from "./outcomes.js";
import {
  DRAFT_DEFAULTS,
  type Draft,
  type Journal,
  type Proposal,
  type ProposalStatus,
  queuedAt,
  seal,
} from "./proposal.js";
import { notPending } from "./refusals.js";

type Row = Tables["proposals"];

export interface Move {
  readonly actor: string;
  /** For the audit log. */
  readonly detail?: string;
  /** A person's decision, which the proposal shows. */
  readonly decision?: { readonly reason: string | null };
  readonly journal?: Journal;
}

/** Proposals in the store. Each change of status is in the audit log, or did not happen. */
export class StoredProposals {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(draft: Draft, actor: string): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const row = await store.db
        .insertInto("proposals")
        .values({
          workspace_id: store.workspaceId,
          id: newId("p"),
          number: await store.takeNumbers(1),
          created_at: new Date().toISOString(),
          status: draft.ask ? "asking" : "pending",
          digest: seal(draft.changes),
          body: JSON.stringify(draft),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      const detail = `${draft.gap.rule} on ${gapName(draft.gap)}${draft.follows ? `, after ${draft.follows}` : ""}`;
      await audit(store, {
        actor,
        action: draft.author && draft.follows ? "edited" : "drafted",
        subject: row.id,
        detail,
      });
      return toProposal(row);
    });
  }

  /** Adds it in place of the open proposals for the same finding. One of those with the same content stands instead. */
  addInstead(
    draft: Draft,
    actor: string,
    isSame = ({ gap }: Proposal): boolean => gap.rule === draft.gap.rule && gap.fingerprint === draft.gap.fingerprint,
  ): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const log = new StoredProposals(store);
      const same = (await log.open()).filter((other) => other.kind === draft.kind && isSame(other));
      const twin = same.find(({ digest }) => digest === seal(draft.changes));
      return twin ?? log.replace(same, { ...draft, follows: same[0]?.id ?? draft.follows }, actor);
    });
  }

  /** Adds it, and ends these open ones. Nothing changes if one of them has been decided meanwhile. */
  replace(old: readonly Proposal[], draft: Draft, actor: string): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const log = new StoredProposals(store);
      const proposal = await log.add(draft, actor);
      for (const one of old)
        if (!(await log.move(one, "superseded", { actor, detail: `by ${proposal.id}` })))
          throw notPending(await log.get(one.id));
      return proposal;
    });
  }

  async countOpen(): Promise<number> {
    const open = this.#rows().clearSelect().clearOrderBy().where("status", "in", ["pending", "asking"]);
    return Number((await open.select((row) => row.fn.countAll().as("count")).executeTakeFirstOrThrow()).count);
  }

  /** Newest first. */
  async withStatus(statuses: readonly ProposalStatus[], offset: number, limit: number): Promise<Proposal[]> {
    const rows = this.#rows().where("status", "in", statuses).clearOrderBy().orderBy("number", "desc");
    return (await rows.limit(limit).offset(offset).execute()).map(toProposal);
  }

  /** In the order of review. Questions come last, since most wait for someone else. */
  async open(): Promise<Proposal[]> {
    const rows = await this.#rows().where("status", "in", ["pending", "asking"]).execute();
    return rows
      .map(toProposal)
      .sort((a, b) => Number(a.ask !== null) - Number(b.ask !== null) || queuedAt(a).localeCompare(queuedAt(b)));
  }

  /** Those whose write or revert began and has not ended. */
  async interrupted(): Promise<Proposal[]> {
    return (await this.#rows().where("status", "in", ["approved", "reverting"]).execute()).map(toProposal);
  }

  /** Oldest first. */
  async list(): Promise<Proposal[]> {
    return (await this.#rows().execute()).map(toProposal);
  }

  /** By its id, or by as much of the id's start as only one has. */
  async get(id: string): Promise<Proposal> {
    const start = `p-${id.trim().toLowerCase().replace(/^p-/, "")}`;
    const [row, another] = /^p-[0-9a-f]{3,}$/.test(start)
      ? await this.#rows().where("id", "like", `${start}%`).limit(2).execute()
      : [];
    if (row && !another) return toProposal(row);
    const problem = another ? `More than one proposal starts with ${start}.` : `There is no proposal ${id}.`;
    throw new InputError("proposal_not_found", `${problem} "metamend proposals" lists them.`);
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
      const moved = await new StoredProposals(store).#update(id, status, values);
      if (moved) await audit(store, { actor, action: to, subject: id, detail: detail ?? decision?.reason ?? "" });
      return moved;
    });
  }

  /** Gives an open proposal a later run, or its trial. What was sealed does not change. */
  async refresh(
    { id, status }: Proposal,
    fields: Partial<Pick<Draft, "run" | "questions" | "trial" | "trialNote" | "usage">>,
  ): Promise<Proposal> {
    const { body } = await this.#rows().where("id", "=", id).executeTakeFirstOrThrow();
    await this.#update(id, status, { body: JSON.stringify({ ...JSON.parse(body), ...fields }) });
    return this.get(id);
  }

  saveProof(id: string, outcome: Proof | { readonly note: string }, actor: string): Promise<Proposal> {
    return this.#store.transaction(async (store) => {
      const log = new StoredProposals(store);
      if ("note" in outcome) await log.#update(id, "applied", { proof: null, proof_note: outcome.note });
      else if (await log.#update(id, "applied", { proof: JSON.stringify(outcome), proof_note: null }))
        await audit(store, { actor, action: "proved", subject: id, detail: outcomeName(outcome) });
      return log.get(id);
    });
  }

  async #update(id: string, status: ProposalStatus, values: Partial<Row>): Promise<boolean> {
    const { db, workspaceId: workspace_id } = this.#store;
    const { numUpdatedRows } = await db
      .updateTable("proposals")
      .set(values)
      .where((row) => row.and({ workspace_id, id, status }))
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  #rows() {
    const { db, workspaceId } = this.#store;
    return db.selectFrom("proposals").selectAll().where("workspace_id", "=", workspaceId).orderBy("number");
  }
}

function toProposal(row: Row): Proposal {
  const draft: Draft = { ...DRAFT_DEFAULTS, ...JSON.parse(row.body) };
  const status = row.status as ProposalStatus;
  const unproven =
    status === "applied" ? `The proof has not run yet. "metamend prove ${row.id}" runs it.` : "It is not applied.";
  return {
    id: row.id,
    status,
    digest: row.digest,
    ...draft,
    createdAt: row.created_at,
    decidedBy: row.decided_by,
    decidedAt: row.decided_at,
    reason: row.reason,
    journal: row.journal === null ? null : JSON.parse(row.journal),
    proof: row.proof === null ? null : parseProof(row.proof),
    proofNote: row.proof === null ? (row.proof_note ?? unproven) : null,
  };
}

/** Release 0.1 tried each question once, and no others. Older proofs say only of the whole whether it was checked. */
function parseProof(stored: string): Proof {
  const proof: Proof = { others: NO_OTHERS, usage: NO_USAGE, ...JSON.parse(stored) };
  const results = proof.results.map((result) => ({
    ...result,
    ...(result.tries === undefined && { passed: Number(result.verdict === "pass"), tries: 1 }),
    checked: result.checked ?? proof.checked,
  }));
  return { ...proof, results };
}
