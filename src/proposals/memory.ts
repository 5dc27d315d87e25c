import { additionOf, type Change } from "../catalog/facts.js";
import { InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { type Subject, subjectOf } from "../core/subject.js";
import type { Store } from "../store/store.js";
import { type Action, audit } from "./audit.js";
import type { Proposal } from "./proposal.js";

/** What a reviewer did with a draft, and why. */
export interface MemoryEntry {
  readonly id: string;
  readonly kind: "rejection" | "edit" | "revert";
  /** A `standing` entry holds for every draft, and a `retired` one for none. */
  readonly status: "active" | "standing" | "retired";
  readonly subject: Subject;
  readonly proposal: string;
  readonly changes: readonly Change[];
  readonly reason: string;
  /** The reviewer's own words for the fact. */
  readonly wording: string | null;
  readonly actor: string;
  readonly at: string;
}

export type Amendment = Partial<Pick<MemoryEntry, "status" | "reason" | "wording">>;

/** The words that a draft would have added. */
export function draftText([main]: readonly Change[]): string {
  return (main && (additionOf(main) ?? main.after)) ?? "";
}

/** Reviewers' rejections, edits and reverts, which later drafts must respect. */
export class Memory {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async remember(proposal: Proposal, what: Pick<MemoryEntry, "kind" | "reason" | "actor" | "wording">): Promise<void> {
    const subject = subjectOf(proposal.gap);
    const id = newId("m");
    const entry = { id, subject, proposal: proposal.id, changes: proposal.changes, ...what };
    await this.#store.db
      .insertInto("memory")
      .values({
        workspace_id: this.#store.workspaceId,
        id,
        number: await this.#store.takeNumbers(1),
        created_at: new Date().toISOString(),
        rule: subject.rule,
        table_name: subject.table,
        column_name: subject.column ?? "",
        body: JSON.stringify(entry),
      })
      .execute();
  }

  /** Newest first. */
  async list(): Promise<MemoryEntry[]> {
    const { db, workspaceId } = this.#store;
    const rows = await db
      .selectFrom("memory")
      .select(["body", "created_at"])
      .where("workspace_id", "=", workspaceId)
      .orderBy("number", "desc")
      .execute();
    // Release 0.1 kept only rejections.
    return rows.map((row) => ({
      kind: "rejection",
      status: "active",
      wording: null,
      ...JSON.parse(row.body),
      at: row.created_at,
    }));
  }

  /** By its id, or by as much of the id's start as only one has. */
  async get(id: string): Promise<MemoryEntry> {
    const start = `m-${id.trim().toLowerCase().replace(/^m-/, "")}`;
    const [entry, another] = start.length < 5 ? [] : (await this.list()).filter((other) => other.id.startsWith(start));
    if (entry && !another) return entry;
    const problem = another ? `More than one entry starts with ${start}.` : `The memory has no entry ${id}.`;
    throw new InputError("memory_not_found", `${problem} "metamend memory" lists them.`);
  }

  amend(id: string, amendment: Amendment, actor: string): Promise<MemoryEntry> {
    return this.#store.transaction(async (store) => {
      const old = await new Memory(store).get(id);
      const entry = { ...old, ...amendment };
      if (entry.reason.trim() === "") throw new InputError("usage", "An entry needs a reason. To drop it, retire it.");
      await store.db
        .updateTable("memory")
        .set({ body: JSON.stringify(entry) })
        .where((row) => row.and({ workspace_id: store.workspaceId, id: old.id }))
        .execute();
      const actions: Record<MemoryEntry["status"], Action> = {
        active: "memory-edited",
        standing: "memory-promoted",
        retired: "memory-retired",
      };
      const detail = (["status", "reason", "wording"] as const)
        .filter((field) => entry[field] !== old[field])
        .map((field) => `${field}: ${JSON.stringify(old[field])} to ${JSON.stringify(entry[field])}`)
        .join("; ");
      await audit(store, { actor, action: actions[amendment.status ?? "active"], subject: old.id, detail });
      return entry;
    });
  }
}
