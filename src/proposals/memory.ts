import { additionOf, type Change } from "../catalog/facts.js";
import { InputError } from "../core/errors.js";
import { type Subject, subjectOf } from "../core/subject.js";
import type { Store } from "../store/store.js";
import { audit } from "./audit.js";
import type { Proposal } from "./proposal.js";

const NOT_THE_CATALOG = /(\bnot|n['’]t)( a| an| the)? catalog(ue)?('s)? (problem|issue|fault|gap)\b/i;
const ACTIONS = { active: "memory-edited", standing: "memory-promoted", retired: "memory-retired" } as const;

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
  /** The reason says that the catalog is not at fault. It is read as the reason is typed. */
  readonly notTheCatalog: boolean;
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
    const stamp = await this.#store.stamp("m");
    const about = { id: stamp.id, status: "active", subject, proposal: proposal.id, changes: proposal.changes };
    const body = JSON.stringify({ ...about, ...what, notTheCatalog: NOT_THE_CATALOG.test(what.reason) });
    const target = { rule: subject.rule, table_name: subject.table, column_name: subject.column ?? "" };
    await this.#store.insert("memory", [{ ...stamp, ...target, body }]);
  }

  /** Newest first. */
  async list(): Promise<MemoryEntry[]> {
    const rows = await this.#store.select("memory").select(["body", "created_at"]).orderBy("number", "desc").execute();
    return rows.map((row) => ({ ...JSON.parse(row.body), at: row.created_at }));
  }

  /** By its id, or by as much of the id's start as only one has. */
  async get(id: string): Promise<MemoryEntry> {
    const start = `m-${id.trim().toLowerCase().replace(/^m-/, "")}`;
    const [entry, another] = start.length < 5 ? [] : (await this.list()).filter((other) => other.id.startsWith(start));
    if (entry && !another) return entry;
    const problem = another ? `More than one entry starts with ${start}.` : `The memory has no entry ${id}.`;
    throw new InputError("memory_not_found", problem, { command: "memory", sentence: "{} lists them." });
  }

  amend(id: string, amendment: Amendment, actor: string): Promise<MemoryEntry> {
    return this.#store.transaction(async (store) => {
      const old = await new Memory(store).get(id);
      const entry = { ...old, ...amendment, notTheCatalog: NOT_THE_CATALOG.test(amendment.reason ?? old.reason) };
      if (entry.reason.trim() === "") throw new InputError("usage", "An entry needs a reason. To drop it, retire it.");
      await store.update("memory", { id: old.id }, { body: JSON.stringify(entry) });
      const detail = (["status", "reason", "wording"] as const)
        .filter((field) => entry[field] !== old[field])
        .map((field) => `${field}: ${JSON.stringify(old[field])} to ${JSON.stringify(entry[field])}`)
        .join("; ");
      await audit(store, { actor, action: ACTIONS[amendment.status ?? "active"], subject: old.id, detail });
      return entry;
    });
  }
}
