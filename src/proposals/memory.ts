import { additionOf, type Change } from "../catalog/facts.js";
import { InputError } from "../core/errors.js";
import { oneLine, shorten } from "../core/prose.js";
import { gapName, type Subject, subjectOf } from "../core/subject.js";
import { words } from "../core/words.js";
import { audit } from "../store/audit.js";
import { requireRevision } from "../store/revision.js";
import type { Store } from "../store/store.js";
import type { Citation, Proposal } from "./proposal.js";

const NOT_THE_CATALOG = /(\bnot|n['’]t)( a| an| the)? catalog(ue)?('s)? (problem|issue|fault|gap)\b/i;
const WORDING =
  /(?:^|[.,;!]\s+)(?:please |just )?(?:say|write|wording|(?:it )?should (?:read|say|be))(?::? ["“]([^"”]+)["”]\W*|: (.+))$/is;
const MIN_WORDING_WORDS = 3;
const ACTIONS = { active: "memory-restored", standing: "memory-promoted", retired: "memory-retired" } as const;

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
  /** Who rejected, edited or reverted the draft. Others may have written the reason or the wording since. */
  readonly actor: string;
  readonly reasonBy: string;
  /** Also of a wording that is part of the reason. */
  readonly wordingBy: string;
  readonly at: string;
  /** 0 until it is amended, and then higher than that of any entry amended before. */
  readonly revision: number;
}

export type Amendment = Partial<Pick<MemoryEntry, "status" | "reason" | "wording">> & {
  /** The revision that a form showed. */
  readonly shown?: string | undefined;
};

/** The words that a draft would have added. */
export function draftText([main]: readonly Change[]): string {
  return (main && (additionOf(main) ?? main.after)) ?? "";
}

/** The reviewer's own sentence: given as such, or ending the reason, as in `Say: Stored in cents.` */
export function wordingOf({ wording, reason }: Pick<MemoryEntry, "wording" | "reason">): string | undefined {
  const [, quoted, rest] = WORDING.exec(reason) ?? [];
  const said = (quoted ?? rest ?? "").trim();
  return wording ?? (words(said).length >= MIN_WORDING_WORDS ? said : undefined);
}

/** How far the amendments of these entries have got. */
export function revisionOf(entries: readonly MemoryEntry[]): number {
  return entries.reduce((latest, { revision }) => Math.max(latest, revision), 0);
}

export function cite(entries: readonly MemoryEntry[]): Citation[] {
  return entries.map(({ id, reason, reasonBy }) => ({ id, reason, by: reasonBy }));
}

/** For a message, which must make sense to someone who has never seen the id. */
export function entryName({ id, reason, reasonBy }: MemoryEntry): string {
  return `${reasonBy}'s reason "${shorten(oneLine(reason), 120)}" (${id})`;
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
    const origin = { reasonBy: what.actor, wordingBy: what.actor, revision: 0 };
    const body = JSON.stringify({ ...about, ...what, ...origin, notTheCatalog: NOT_THE_CATALOG.test(what.reason) });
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

  /** An amendment that changes nothing leaves no trace. */
  amend(id: string, amendment: Amendment, actor: string): Promise<MemoryEntry> {
    return this.#store.transaction(async (store) => {
      const old = await new Memory(store).get(id);
      const { status = old.status, reason = old.reason, wording = old.wording } = amendment;
      if (reason.trim() === "") throw new InputError("usage", "An entry needs a reason. To drop it, retire it.");
      if (status === old.status && reason === old.reason && wording === old.wording) return old;
      const problem =
        "This lesson has changed since you opened it, and now reads as above. Save again to put yours in its place.";
      requireRevision(amendment.shown, String(old.revision), problem);
      const reasonBy = reason === old.reason ? old.reasonBy : actor;
      const isReworded = wordingOf({ reason, wording }) !== wordingOf(old);
      const entry = {
        ...{ ...old, status, reason, wording, reasonBy },
        wordingBy: isReworded ? (wording === null ? reasonBy : actor) : old.wordingBy,
        notTheCatalog: NOT_THE_CATALOG.test(reason),
        revision: await store.takeNumbers(1),
      };
      await store.update("memory", { id: old.id }, { body: JSON.stringify(entry) });
      const was = [
        status !== old.status && `It was ${old.status}.`,
        reason !== old.reason && `The reason was ${old.reasonBy}'s: "${old.reason}"`,
        wording !== old.wording &&
          (old.wording ? `The wording was ${old.wordingBy}'s: "${old.wording}"` : "It had no wording."),
      ];
      await audit(store, {
        ...{ actor, action: status === old.status ? "memory-edited" : ACTIONS[status], subject: old.id },
        ...{ target: gapName(old.subject), table: old.subject.table, text: wording, reason },
        detail: was.filter(Boolean).join("\n"),
      });
      return entry;
    });
  }
}
