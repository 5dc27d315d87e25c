import { words } from "../../core/words.js";
import { draftText, type MemoryEntry } from "../../proposals/memory.js";
import type { Recall } from "../../proposals/recall.js";

// What reviewers' reasons ask for, where code can tell. A model is shown the reasons themselves too.

const QUOTED = String.raw`(?:"([^"]+)"|“([^”]+)”|'([^']+)'|\x60([^\x60]+)\x60)`;
const NEGATION = String.raw`(?:n't|\b(?:not|never|without|remove|drop|avoid|omit|leave out))`;
const UNWANTED = new RegExp(
  `${NEGATION}(?: (?:say|mention|use|write|list|include|the|word|words|value)){0,3} ${QUOTED}`,
  "gi",
);
const WANTED = new RegExp(
  String.raw`(?<!${NEGATION} )\b(?:mention|include|add)(?: the (?:word|value))? ${QUOTED}`,
  "gi",
);
const SHORTER = /\btoo (long|wordy|verbose)|\bshort(er|en)\b|\bconcise\b/i;

export interface Unmet {
  readonly entry: MemoryEntry;
  readonly objection: string;
}

/** The first thing that a reviewer asked of this gap's drafts, or of all drafts, and that the text does not do. */
export function unmetDemand(text: string, recall: Recall): Unmet | undefined {
  const refusal = recall.refusalOf(text);
  if (refusal) return { entry: refusal, objection: "a reviewer has turned down that very text" };
  const holds = (part: string): boolean => ` ${words(text).join(" ")} `.includes(` ${words(part).join(" ")} `);
  const quotedIn = (pattern: RegExp, reason: string): string[] =>
    [...reason.matchAll(pattern)].map((match) => match.slice(1).join(""));
  for (const entry of [...recall.own, ...recall.standing]) {
    const unwanted = quotedIn(UNWANTED, entry.reason).find(holds);
    if (unwanted) return { entry, objection: `a reviewer asked to leave out "${unwanted}"` };
    if (!recall.own.includes(entry)) continue;
    const wanted = quotedIn(WANTED, entry.reason).find((part) => !holds(part));
    if (wanted) return { entry, objection: `a reviewer asked it to mention "${wanted}"` };
    const old = draftText(entry.changes);
    if (SHORTER.test(entry.reason) && old && text.length >= old.length)
      return { entry, objection: `a reviewer asked for a text shorter than ${old.length} characters` };
  }
  return undefined;
}
