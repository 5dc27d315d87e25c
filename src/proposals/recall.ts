import { unique } from "../core/collections.js";
import { sameName } from "../core/names.js";
import { gapKey, gapName, type Subject } from "../core/subject.js";
import { gist } from "../core/words.js";
import { draftText, type MemoryEntry } from "./memory.js";

/** How many entries a model is shown, beside the standing rules. */
const SHOWN = 5;

/** What the memory has for one gap. Each list has the newest first. */
export class Recall {
  /** About this very gap. */
  readonly own: readonly MemoryEntry[];
  readonly standing: readonly MemoryEntry[];
  /** For a model: the standing rules, then this gap, then its target, then its rule. */
  readonly relevant: readonly MemoryEntry[];
  readonly #sameTarget: readonly MemoryEntry[];

  constructor(entries: readonly MemoryEntry[], subject: Subject) {
    const live = entries.filter(({ status }) => status !== "retired");
    this.#sameTarget = live.filter((entry) => sameName(gapName(entry.subject), gapName(subject)));
    this.own = this.#sameTarget.filter((entry) => gapKey(entry.subject) === gapKey(subject));
    this.standing = live.filter(({ status }) => status === "standing");
    const sameRule = live.filter((entry) => entry.subject.rule === subject.rule && !mutes(entry));
    const nearest = unique([...this.own, ...this.#sameTarget, ...sameRule]).slice(0, SHOWN);
    this.relevant = unique([...this.standing, ...nearest]);
  }

  /** The last word on this gap, where it is that no more drafts are wanted. */
  get muting(): MemoryEntry | undefined {
    const [latest] = this.own;
    return latest && mutes(latest) ? latest : undefined;
  }

  /** The entry that turned down these words. Case and punctuation make no difference. */
  refusalOf(text: string): MemoryEntry | undefined {
    const same = (old: string): boolean => gist(old.replace(/^Correction: /, "")) === gist(text);
    return this.#sameTarget.find(({ changes }) => changes.length > 0 && same(draftText(changes)));
  }
}

/** Whether the reviewer wants no more drafts for the gap, as it stood. Turning down a question says so too. */
export function mutes({ kind, notTheCatalog, changes, wording }: MemoryEntry): boolean {
  return kind !== "edit" && wording === null && (notTheCatalog || changes.length === 0);
}
