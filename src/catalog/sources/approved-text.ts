import { appendSentence, oneLine } from "../../core/prose.js";
import { additionOf, type Change } from "../facts.js";
import { isPlaceholder } from "../placeholder.js";

/** What a proposal did to one text. An absent text is empty. */
export interface TextChange {
  readonly proposal: string;
  readonly before: string;
  readonly after: string;
}

export interface ApprovedEdit extends TextChange {
  /** Some of `before` is gone from `after`. */
  readonly replaces: boolean;
  /** The words that can stand beside any other text. Empty where the edit rewrote a source's own words. */
  readonly added: string;
}

/** Reads the changes of one text, oldest first. */
export function approvedEdits(changes: readonly TextChange[]): ApprovedEdit[] {
  const edits: ApprovedEdit[] = [];
  for (const change of changes) {
    const appended = addedTo(change.before, change.after);
    // A replacement that keeps the source's words only rewords an earlier addition.
    const theirs = without(change.before, edits);
    const reworded = theirs && addedTo(theirs, change.after);
    // Words that took a placeholder's place contradict nobody.
    const added = appended ?? (reworded || (isPlaceholder(theirs) ? change.after : ""));
    edits.push({ ...change, replaces: appended === undefined, added });
  }
  return edits;
}

function addedTo(before: string, after: string): string | undefined {
  const added = additionOf({ before, after });
  const follows = (text: string): boolean => sameText(appendSentence(text, added ?? ""), after);
  return added && (follows(before) || follows(oneLine(before))) ? added : undefined;
}

/**
 * An addition whose text has moved on, as if it had been made to today's. Its opposite takes out just its words.
 * Any other change stays as it is, and so does one whose words no longer stand as sentences of their own.
 */
export function onTodaysText(change: Change, now: string | null): Change {
  const { kind, before, after } = change;
  const isText = kind === "description" || (before !== null && (kind === "term" || kind === "document"));
  const added = isText && after !== null && addedTo(before ?? "", after);
  if (!added || now === null || now === before || now === after || hasWords(before ?? "", added)) return change;
  const at = now.lastIndexOf(added);
  const [head, tail] = [now.slice(0, at), now.slice(at + added.length)];
  const ends = /[.!?;:。]$/.test(added) ? /^(\s+|$)/ : /^(\.\s+|\.?$|\s*\n\s*)/;
  if (at < 0 || !/(^|[.!?;:]\s|[。\n])\s*$/.test(head) || !ends.test(tail)) return change;
  const rest = tail.replace(ends, "");
  // A line break after the words belongs to what follows them.
  const joined = head && /^\.?\s*\n/.test(tail) ? head.trimEnd() + tail.replace(/^\./, "") : head + rest;
  return { ...change, before: (rest ? joined : head.trimEnd()) || null, after: now };
}

/** YAML and SQL fold lines, so white space does not count. */
export function sameText(a: string, b: string): boolean {
  return oneLine(a) === oneLine(b);
}

/** Whether the text has these words, whole. */
export function hasWords(text: string, words: string): boolean {
  return placeOf(oneLine(text), oneLine(words)) >= 0;
}

/** Whether the text is as the edit left it, whatever has been added since. */
export function holds(text: string, { replaces, before, after, added }: ApprovedEdit): boolean {
  if (!replaces) return hasWords(text, added);
  // An edit that only took words out leaves a part of the old text.
  return hasWords(text, after) && !(hasWords(before, after) && hasWords(text, before));
}

/** The text less what these edits added, on one line. */
export function without(text: string, edits: readonly ApprovedEdit[]): string {
  return edits.reduceRight((rest, { added }) => {
    const at = placeOf(rest, oneLine(added));
    return at < 0 ? rest : oneLine(rest.slice(0, at) + rest.slice(at + oneLine(added).length));
  }, oneLine(text));
}

/** Two characters of one word. Scripts that put no space between words have no edge to look for. */
const INSIDE_WORD = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}_]{2}$/u;

function placeOf(text: string, words: string): number {
  if (words === "") return 0;
  const isEdge = (at: number): boolean => !INSIDE_WORD.test(text.charAt(at - 1) + text.charAt(at));
  let at = text.indexOf(words);
  while (at >= 0 && !(isEdge(at) && isEdge(at + words.length))) at = text.indexOf(words, at + 1);
  return at;
}
