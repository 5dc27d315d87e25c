import { InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import { type Draft, type Proof, type Proposal, type ProposalStatus, seal } from "./proposal.js";

type Row = Tables["proposals"];

/** Proposals in the store. */
export class ProposalLog {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async add(draft: Draft): Promise<Proposal> {
    const row = await this.#store.db
      .insertInto("proposals")
      .values({
        workspace_id: this.#store.workspaceId,
        id: newId("p"),
        number: await this.#store.takeNumbers(1),
        created_at: new Date().toISOString(),
        status: "pending",
        digest: seal(draft.changes),
        body: JSON.stringify(draft),
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    return toProposal(row);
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

  /** Changes the status only if it is still `from`, so that of two deciders at once, one wins. */
  move(
    id: string,
    from: ProposalStatus,
    to: ProposalStatus,
    decision?: { actor: string; reason?: string },
  ): Promise<boolean> {
    const decided = decision && {
      decided_by: decision.actor,
      decided_at: new Date().toISOString(),
      reason: decision.reason ?? null,
    };
    return this.#update(id, from, { status: to, ...decided });
  }

  /** Points a pending proposal at a later run that showed the same gap. What was sealed does not change. */
  async refresh(id: string, fields: Pick<Draft, "run" | "questions">): Promise<Proposal> {
    const { body } = await this.#rows().where("id", "=", id).executeTakeFirstOrThrow();
    await this.#update(id, "pending", { body: JSON.stringify({ ...JSON.parse(body), ...fields }) });
    return this.get(id);
  }

  async saveProof(id: string, outcome: Proof | { readonly note: string }): Promise<Proposal> {
    const values =
      "note" in outcome
        ? { proof: null, proof_note: outcome.note }
        : { proof: JSON.stringify(outcome), proof_note: null };
    await this.#update(id, "applied", values);
    return this.get(id);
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
  const draft: Draft = JSON.parse(row.body);
  const status = row.status as ProposalStatus;
  const unproven = status === "applied" ? "The proof has not run yet." : "Nothing has been written.";
  return {
    id: row.id,
    status,
    digest: row.digest,
    ...draft,
    createdAt: row.created_at,
    decidedBy: row.decided_by,
    decidedAt: row.decided_at,
    reason: row.reason,
    trial: null,
    proof: row.proof === null ? null : JSON.parse(row.proof),
    proofNote: row.proof === null ? (row.proof_note ?? unproven) : null,
  };
}
